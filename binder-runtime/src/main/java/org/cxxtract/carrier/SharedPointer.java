package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Sharing;
import org.cxxtract.internal.life.ownership.SmartPointerOwner;
import org.cxxtract.internal.life.spi.CountedPointer;
import org.cxxtract.internal.type.NativeType;

/**
 * A {@code shared_ptr}, or a pointer of the same shape. Each Java object that comes from one holds
 * a count of its own.
 *
 * @param <J> the class of the object that it points at
 */
@SuppressWarnings("exports")
public interface SharedPointer<J extends CppObject>
    extends OwningPointer<J>, CountedPointer<SharedPointer<J>> {
  /** Returns a copy of the pointer at an address. */
  @Override
  SharedPointer<J> copyOf(long source);

  /** Returns the first pointer to an object, whose deleter follows the block at an address. */
  @Override
  SharedPointer<J> share(long object, long block);

  /** Returns a pointer to an object that takes over a count from {@link #owner}. */
  @Override
  SharedPointer<J> alias(long owner, long object);

  /** Returns a count that pointers of any type can take over. */
  @Override
  long owner();

  /** Returns such a count if the object has {@code shared_from_this} and is shared, else 0. */
  @Override
  long knownOwner(long object);

  /** Returns whether its object has a field that can point at a class, named as in C++. */
  @Override
  default boolean mayPointAt(String name) {
    return false;
  }

  /** Returns the address that it holds. */
  @Override
  long target();

  /** Returns whether another pointer shares the object, or may. */
  @Override
  boolean hasCopies();

  @Override
  SharedPointer<J> empty();

  @Override
  default SharedPointer<J> fromJava(J value) {
    return value == null
        ? empty()
        : Sharing.pointerTo(Wrapper.of(value), NativeType.of(pointee()), this);
  }

  @Override
  default J toJava() {
    return Sharing.copy(this).takeJava();
  }

  @Override
  default J takeJava() {
    J value = peek();
    // A Java subclass comes back as itself, and mostly has its count already.
    if (value == null || Wrapper.of(value).isOwned$()) {
      Carriers.dispose(this);
    } else {
      SmartPointerOwner.own(Wrapper.of(value), Wrapper.of(this));
    }
    return value;
  }
}
