package org.cxxtract.internal.life.spi;

/** What lifetimes need of a unique pointer. */
public interface SolePointer {
  /** Empties it without destroying the object. */
  void release();
}
