package org.cxxtract.internal.life.spi;

/** Ends an owned object. */
public interface Destructor {
  void destroy(long address);

  /** Runs in place of {@link #destroy} if C++ has freed the object. */
  default void abandon() {}

  /** Returns the address of a stub that does the same, for C++ to call, or 0 if there is none. */
  default long stub() {
    return 0;
  }
}
