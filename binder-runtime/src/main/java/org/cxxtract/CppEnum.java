package org.cxxtract;

/** A value of a C or C++ enum, listed or not. */
public interface CppEnum {
  /** Returns the value of the underlying integer type, extended to 64 bits. */
  long bits();
}
