package org.cxxtract;

/** A view of an array. */
public interface CppArray<T> extends Iterable<T> {

  /** An array of boolean. */
  interface OfBoolean {}

  /** An array of byte. */
  interface OfByte {}

  /** An array of short. */
  interface OfShort {}

  /** An array of int. */
  interface OfInt {}

  /** An array of long. */
  interface OfLong {}

  /** An array of float. */
  interface OfFloat {}

  /** An array of double. */
  interface OfDouble {}
}
