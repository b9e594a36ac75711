package org.cxxtract.carrier;

import org.cxxtract.CppObject;

/** A function pointer from C++. Its address is the function's. It is not for applications. */
public interface FunctionPointer extends CppObject {
  /** Returns the function of this signature that calls Java. It is called on the prototype. */
  long thunk$();
}
