package org.cxxtract;

/** A C++ object whose class has a public, non-trivial destructor. */
public interface CppCloseable extends CppObject, AutoCloseable {
  /**
   * Ends Java's use of this object, and destroys it as soon as no call is in progress on it and
   * nothing keeps it. Closing it again does nothing.
   *
   * @throws IllegalStateException if Java only borrows the object
   */
  @Override
  void close();
}
