package org.cxxtract.carrier;

import org.cxxtract.internal.standard.Numbers;

/**
 * A vector of numbers, as a copy in an array whose elements have the same bits.
 *
 * @param <A> the array
 */
public interface ArrayCarrier<A> extends Carrier<A> {
  /** Returns an empty vector. It is called on the prototype. */
  ArrayCarrier<A> create();

  /** Returns the type of the array's elements. */
  Class<?> primitive();

  /** Returns the C++ type of the elements if it is narrower than that, or else null. */
  default String scalar() {
    return null;
  }

  /** Returns the number of elements. */
  long size();

  /** Returns their address. */
  long data();

  /** Empties the vector, and returns the address of room for some elements. */
  long makeRoom(long size);

  /** Makes what has been written to that room the elements. */
  void accept(long size);

  @Override
  default Carrier<A> empty() {
    return create();
  }

  @Override
  default Carrier<A> fromJava(A value) {
    ArrayCarrier<A> made = create();
    try {
      made.assign(value);
      return made;
    } catch (Throwable refusal) {
      Carriers.dispose(made);
      throw refusal;
    }
  }

  @Override
  default void assign(A value) {
    Numbers.copyFrom(value, this);
  }

  @Override
  default A toJava() {
    return Numbers.toArray(this);
  }
}
