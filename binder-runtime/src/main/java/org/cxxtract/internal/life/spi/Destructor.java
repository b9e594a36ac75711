package org.cxxtract.internal.life.spi;

/** Ends an owned object. */
public interface Destructor {
  void destroy(long address);

  /** Returns the address of a stub that does the same, for C++ to call, or 0 if there is none. */
  default long stub() {
    return 0;
  }
}
