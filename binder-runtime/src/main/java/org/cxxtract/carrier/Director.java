package org.cxxtract.carrier;

import org.cxxtract.CppObject;

/** The C++ object of a Java subclass. It is not for applications. */
public interface Director extends CppObject {
  /** Tells it whom to call, and with a byte for each virtual method, when. */
  void attach$(long target, long overrides);
}
