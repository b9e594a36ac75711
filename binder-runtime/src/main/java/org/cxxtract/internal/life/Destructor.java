package org.cxxtract.internal.life;

/** Ends an owned object. */
public interface Destructor {
  void destroy(long address);
}
