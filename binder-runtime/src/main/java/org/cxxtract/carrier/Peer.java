package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.spi.Delegate;

/** A Java-made object that stands for a bound one, and can be passed wherever that can. */
@SuppressWarnings("exports")
public interface Peer extends Delegate {
  /** Returns the binder's own wrapper of the C++ object. */
  @Override
  CppObject peer$();
}
