package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.type.NativeType;

/**
 * A unique or a shared pointer.
 *
 * @param <J> the class of the object that it points at
 */
public interface OwningPointer<J extends CppObject> extends SmartPointer<J> {
  /** Returns the interface of the class that it points at. */
  Class<?> pointee();

  /** Returns whether it points at a const object. */
  default boolean isConst() {
    return false;
  }

  /** Returns the object, tied to nothing. */
  J peek();

  /** Returns the address that this type of pointer holds for an object. */
  default long addressOf(J value) {
    return Wrapper.addressAs(Wrapper.of(value), NativeType.of(pointee()));
  }

  @Override
  default void checkJava(J value) {
    if (value != null && Guard.checkOpen(Wrapper.of(value)).readOnly && !isConst()) {
      throw new IllegalArgumentException(
          Handle.describe(Wrapper.of(value)) + " is const, and C++ may change it");
    }
  }
}
