/** The binder: implements annotated interfaces by calling C and C++. */
module org.cxxtract {
  exports org.cxxtract;
  exports org.cxxtract.carrier;
  exports org.cxxtract.metadata;
}
