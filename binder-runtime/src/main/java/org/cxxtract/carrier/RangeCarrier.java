package org.cxxtract.carrier;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.cxxtract.internal.standard.RangeIterator;

/**
 * A pair of iterators over a class that has {@code begin()} and {@code end()}.
 *
 * @param <E> an element
 */
public interface RangeCarrier<E> extends Carrier<Iterator<E>> {
  /** Moves to the next element, at first to the first, and returns whether there is one. */
  boolean advance();

  /** Returns false if the range is seen to have changed. */
  boolean isIntact();

  /** Returns whether the current element stays where it is when the iterator moves. */
  default boolean isStable() {
    return false;
  }

  /** Returns whether the range was const. */
  default boolean isConst() {
    return false;
  }

  /** Returns the current element where it lies. */
  E view();

  /** Returns whether an element that is not stable can be copied or moved out. */
  default boolean canLeave() {
    return true;
  }

  /** Returns whether a write to a copy would be mistaken for one to the element. */
  default boolean wouldLoseWrites() {
    return false;
  }

  /** Returns its own size, if an element is a pointer that could lead into it. */
  default long byteSize() {
    return 0;
  }

  /** Returns a copy of the current element, or moves out one that cannot be copied. */
  E copy();

  /** Returns the rest of the walk as a stream. */
  default Stream<E> toStream() {
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(toJava(), Spliterator.ORDERED), false);
  }

  @Override
  default Carrier<Iterator<E>> fromJava(Iterator<E> value) {
    throw new UnsupportedOperationException("an iterator cannot be passed to C++");
  }

  @Override
  default Iterator<E> toJava() {
    return new RangeIterator<>(this);
  }

  @Override
  default Iterator<E> takeJava() {
    return toJava();
  }
}
