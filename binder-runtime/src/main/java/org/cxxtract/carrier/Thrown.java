package org.cxxtract.carrier;

import org.cxxtract.CppObject;

/** The C++ object behind an exception. It is not for applications. */
public interface Thrown {
  /** Returns it as an instance of a Java class, or null if it is none. */
  Object as(Class<?> type);

  /** Returns the binder's wrapper of it, if its class is a Java exception class. */
  CppObject wrapper();
}
