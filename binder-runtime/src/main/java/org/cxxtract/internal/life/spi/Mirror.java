package org.cxxtract.internal.life.spi;

/** Java state that C++ keeps a pointer to, such as an array with its native copy. */
public interface Mirror {
  /** Makes both sides agree. It runs before and after each call on a keeper. */
  void synchronize();

  /** Throws if C++ may no longer use what it keeps. It runs before each call on a keeper. */
  default void check() {}
}
