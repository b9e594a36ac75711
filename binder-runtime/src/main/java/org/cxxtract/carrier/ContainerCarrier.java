package org.cxxtract.carrier;

import org.cxxtract.internal.standard.Contents;
import org.cxxtract.internal.standard.View;

/**
 * A standard container. It is reached by position: an index, or what stands for a node. Its calls
 * check neither positions nor bounds.
 *
 * @param <J> the Java collection
 * @param <E> an element, or for a map a value
 */
public interface ContainerCarrier<J, E> extends Carrier<J> {
  /** No position. */
  long NONE = -1;

  /** Returns an empty container. It is called on the prototype. */
  ContainerCarrier<J, E> create();

  /** Adds what a Java collection holds to this new container. */
  void fill(J value);

  /** Returns the number of elements. */
  long size();

  /** Returns a number that changes when the structure does. */
  long stamp();

  /** Returns the position of an index, given that of another or else {@link #NONE}. */
  long seek(long position, long from, long to);

  /** Returns an element, which may be a view. */
  E get(long position);

  /** Returns an element that outlasts its place, perhaps by moving from it. */
  default E take(long position) {
    return get(position);
  }

  /** Replaces an element, and returns the former one. */
  E exchange(long position, E value);

  /** Removes elements, and returns the position after them. */
  long erase(long position, long count);

  /** Replaces the contents with those of a collection that is not a view. */
  void swapIn(J value);

  /** Returns whether a position is an index. */
  default boolean isIndexed() {
    return false;
  }

  /** Returns whether a view of an element is of what the element owns, and ends with it. */
  default boolean ownsPointees() {
    return false;
  }

  @Override
  default Carrier<J> fromJava(J value) {
    if (value instanceof View view && view.carrier().getClass() == getClass()) {
      return Contents.cast(view.carrier());
    }
    ContainerCarrier<J, E> made = create();
    try {
      made.fill(value);
      return made;
    } catch (Throwable refusal) {
      Carriers.dispose(made);
      throw refusal;
    }
  }

  @Override
  default boolean isViewOf(J value) {
    return value instanceof View view && view.carrier() == this;
  }

  @Override
  default Carrier<J> empty() {
    return create();
  }

  @Override
  default J takeJava() {
    return toJava();
  }

  @Override
  default void assign(J value) {
    swapIn(Contents.detached(value));
    Contents.restructure(this);
  }
}
