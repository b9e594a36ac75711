/** Without this file, the program is for the class path. */
module example.app {
  requires example.greeter;
}
