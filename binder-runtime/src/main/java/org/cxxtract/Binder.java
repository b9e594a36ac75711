package org.cxxtract;

/** Implements annotated interfaces. */
public final class Binder {
  private Binder() {}

  /** Returns the implementation of a scope. */
  public static <T> T bind(Class<T> scope) {
    throw new UnsupportedOperationException();
  }
}
