package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.ownership.SmartPointerOwner;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.spi.SolePointer;
import org.cxxtract.internal.type.NativeType;

/**
 * A {@code unique_ptr}, or a pointer of the same shape.
 *
 * @param <J> the class of the object that it points at
 */
@SuppressWarnings("exports")
public interface UniquePointer<J extends CppObject> extends OwningPointer<J>, SolePointer {
  /** Only the library can make the deleter. */
  int NO_DELETER = 0;

  /** The deleter is {@code std::default_delete}. */
  int DEFAULT_DELETER = 1;

  /** The deleter is a function, and the binding supplies one that deletes. */
  int SUPPLIED_DELETER = 2;

  /** The deleter is a class that needs no arguments. */
  int OWN_DELETER = 3;

  /** Returns how a pointer from {@link #adopt} frees its object. */
  int deleter();

  /** Returns whether the class that it points at has a virtual destructor. */
  default boolean deletesSubclasses() {
    return false;
  }

  /** Returns a pointer that owns the object at an address. */
  UniquePointer<J> adopt(long object);

  /** Returns a pointer with the object and the deleter of the one at an address. */
  UniquePointer<J> moveFrom(long source);

  /** Empties it without destroying the object. */
  @Override
  void release();

  @Override
  default void checkJava(J value) {
    OwningPointer.super.checkJava(value);
    if (value == null) {
      return;
    }
    Wrapper object = Wrapper.of(value);
    Ownership.checkMovable(object);
    String obstacle = sourceOf(object) == null ? obstacleToAdopting(object) : null;
    if (obstacle != null) {
      throw new IllegalArgumentException(
          Handle.describe(object)
              + " cannot be passed as "
              + Wrapper.of(this).type.name()
              + ": "
              + obstacle);
    }
  }

  private String obstacleToAdopting(Wrapper object) {
    int deleter = deleter();
    if (deleter == NO_DELETER) {
      return "only the library can make that deleter, so pass an object that it returned";
    }
    if (deleter == OWN_DELETER) {
      return null;
    }
    if (object.type != NativeType.of(pointee()) && !deletesSubclasses()) {
      return "that class has no virtual destructor";
    }
    return Ownership.isDeleted(object) ? null : "it has a deleter of its own";
  }

  /** Returns the pointer of this type through which Java owns an object, or null. */
  private Wrapper sourceOf(Wrapper object) {
    SmartPointerOwner via = SmartPointerOwner.of(object);
    return via != null && via.pointer.type == Wrapper.of(this).type ? via.pointer : null;
  }

  @Override
  default Carrier<J> fromJava(J value) {
    if (value == null) {
      return adopt(0);
    }
    Wrapper object = Wrapper.of(value);
    // Of two threads that move one object, the second must find it gone.
    synchronized (object) {
      checkJava(value);
      // A Java subclass goes on working for as long as C++ calls it.
      boolean ends = !Ownership.hasJavaHalf(object);
      if (ends) {
        Ownership.closeSegments(object);
      }
      Wrapper source = sourceOf(object);
      UniquePointer<J> pointer = source == null ? null : moveFrom(source.address);
      Ownership.release(object, null);
      if (pointer == null) {
        pointer = adopt(addressOf(value));
      }
      if (ends) {
        Ownership.endMoved(object, Wrapper.of(pointer));
      }
      return pointer;
    }
  }

  @Override
  default J takeJava() {
    J value = peek();
    if (value == null) {
      Carriers.dispose(this);
      return null;
    }
    Wrapper object = Wrapper.of(value);
    Destructor destructor = object.type.destructor();
    if (destructor == null || deleter() != DEFAULT_DELETER) {
      SmartPointerOwner.own(object, Wrapper.of(this));
    } else {
      release();
      Ownership.takeOver(object, destructor, Wrapper.of(this));
      Carriers.dispose(this);
    }
    return value;
  }
}
