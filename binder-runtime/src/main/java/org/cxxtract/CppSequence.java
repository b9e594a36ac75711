package org.cxxtract;

import java.lang.foreign.MemorySegment;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * What all forms of {@link CppArray} have.
 *
 * @param <T> the type of an element, boxed if it is primitive
 */
public interface CppSequence<T> extends Iterable<T> {
  /**
   * Returns the number of elements.
   *
   * @throws IllegalStateException if the header does not tell
   */
  long length();

  /** Returns a view of the elements from one index up to, and without, another. */
  CppSequence<T> slice(long from, long to);

  /** Returns a segment over the same memory. It closes with the object that holds the array. */
  MemorySegment asSegment();

  /** Returns the elements in order, each read when the stream comes to it. */
  default Stream<T> stream() {
    return StreamSupport.stream(
        Spliterators.spliterator(iterator(), length(), Spliterator.ORDERED), false);
  }
}
