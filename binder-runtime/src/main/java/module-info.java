/** The binder: implements annotated interfaces by calling C and C++. */
module org.cxxtract {
  requires static java.management;

  exports org.cxxtract;
  exports org.cxxtract.carrier;
  exports org.cxxtract.metadata;
}
