/** The binding, as a module. */
module example.greeter {
  requires transitive org.cxxtract;
  requires static org.jspecify;

  exports example.greeter;
}
