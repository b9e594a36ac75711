/** The binding, as a module. */
module example.greeter {
  requires transitive org.cxxtract;

  exports example.greeter;
}
