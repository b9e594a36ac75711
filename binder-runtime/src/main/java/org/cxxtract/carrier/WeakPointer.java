package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.type.NativeType;

/**
 * A {@code weak_ptr}, or a pointer of the same shape. Java gets what {@code lock()} gives.
 *
 * @param <J> the class of the object that it points at
 */
public interface WeakPointer<J extends CppObject> extends SmartPointer<J> {
  /** Returns the carrier of what {@code lock()} gives. */
  Class<?> strongCarrier();

  /** Returns a pointer that observes the shared pointer at an address. */
  WeakPointer<J> observe(long shared);

  @SuppressWarnings("unchecked")
  private SharedPointer<J> strong() {
    return (SharedPointer<J>) NativeType.of(strongCarrier()).prototype();
  }

  @Override
  default void checkJava(J value) {
    strong().checkJava(value);
  }

  @Override
  default Carrier<J> fromJava(J value) {
    SharedPointer<J> shared = strong().fromJava(value);
    try {
      return observe(Wrapper.of(shared).address);
    } finally {
      Carriers.dispose(shared);
    }
  }

  @Override
  default J takeJava() {
    try {
      return toJava();
    } finally {
      Carriers.dispose(this);
    }
  }
}
