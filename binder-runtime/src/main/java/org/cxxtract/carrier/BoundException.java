package org.cxxtract.carrier;

import org.cxxtract.CppCloseable;
import org.cxxtract.CppException;
import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Wrapper;

/** The superclass of the bound classes that derive from {@code std::exception}. */
public abstract class BoundException extends CppException implements Peer, CppCloseable {
  private static final long serialVersionUID = 1;

  private final transient CppObject wrapper;

  /** Only the binder calls it. */
  protected BoundException(String message, String cppType, Thrown thrown) {
    super(message, cppType, thrown);
    wrapper = thrown.wrapper();
  }

  @Override
  public final CppObject peer$() {
    if (wrapper == null) {
      throw new IllegalStateException("a deserialised exception has no C++ object behind it");
    }
    return wrapper;
  }

  @Override
  public final void close() {
    Wrapper.of(this).close();
  }
}
