package org.cxxtract.carrier;

import org.cxxtract.CppObject;

/**
 * A C++ type that Java sees as one of its own. Each family of types has a subinterface whose
 * default methods convert, by way of the calls that a binding adds to it.
 *
 * @param <J> the Java type
 */
public interface Carrier<J> extends CppObject {
  /**
   * Returns a C++ object with this value. It is called on a prototype with no object behind it, on
   * which only calls without a receiver work.
   */
  Carrier<J> fromJava(J value);

  /**
   * Throws if {@link #fromJava} would refuse a value. It is called on the prototype, for every
   * argument before any is converted, so that nothing changes hands in a call that cannot be made.
   */
  default void checkJava(J value) {}

  /** Returns whether {@link #fromJava} gave this object because it already stood behind value. */
  default boolean isViewOf(J value) {
    return false;
  }

  /** Returns a C++ object for a {@code Ref} that holds no value. It is called on the prototype. */
  default Carrier<J> empty() {
    throw new IllegalArgumentException("this Ref must hold a value: use Ref.of(value)");
  }

  /** Returns the Java form of a borrowed result or a field. */
  J toJava();

  /** Returns a Java form with no views of this object, perhaps by moving from it. */
  default J moveOut() {
    return toJava();
  }

  /** Returns the Java form of an owned object, and closes it unless that form needs it. */
  default J takeJava() {
    try {
      return moveOut();
    } finally {
      if (!isLending()) {
        Carriers.dispose(this);
      }
    }
  }

  /** Returns whether its parts are read as views of it. */
  default boolean hasViews() {
    return false;
  }

  /** Returns whether parts that are moved out still borrow through it, as pointers do. */
  default boolean isLending() {
    return false;
  }

  /** Returns whether it has pointers, and yet can be destroyed after what they point at. */
  default boolean isOnlyPointers() {
    return false;
  }

  /** Gives the C++ object this value. */
  default void assign(J value) {
    throw new UnsupportedOperationException("this C++ type cannot be assigned");
  }

  /** Updates value after a call that may have changed the object made from it. */
  default void copyBack(J value) {}
}
