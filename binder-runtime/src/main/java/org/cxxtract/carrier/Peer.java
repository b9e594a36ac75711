package org.cxxtract.carrier;

import org.cxxtract.CppObject;

/** A Java-made object that stands for a bound one, and can be passed wherever that can. */
public interface Peer {
  /** Returns the binder's own wrapper of the C++ object. */
  CppObject peer$();
}
