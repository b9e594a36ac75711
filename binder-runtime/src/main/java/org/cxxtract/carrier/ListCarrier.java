package org.cxxtract.carrier;

import java.util.List;
import org.cxxtract.internal.convert.CopyBack;
import org.cxxtract.internal.standard.Contents;
import org.cxxtract.internal.standard.ListView;
import org.cxxtract.internal.standard.Numbers;
import org.cxxtract.internal.standard.PlainVectors;

/**
 * A sequence container, a stack or a queue.
 *
 * @param <E> an element
 */
public interface ListCarrier<E> extends ContainerCarrier<List<E>, E> {
  /** Adds an element at the end, given what the call before returned or else {@link #NONE}. */
  long append(long last, E element);

  /** Inserts the elements of a list that is not a view. */
  void splice(long position, List<E> elements);

  /** Returns where a vector has an element, or its end. */
  default long addressOf(long position) {
    return PlainVectors.addressOf(this, position);
  }

  /** Returns whether one more element would make a vector move. */
  default boolean isFull() {
    return PlainVectors.isFull(this);
  }

  /** Returns the C++ type of the elements if they are numbers that lie in a row, or else null. */
  default String scalar() {
    return null;
  }

  /** Returns the Java type of such numbers. */
  Class<?> primitive();

  /** Returns the address of such numbers. */
  long data();

  /** Makes room for such numbers. */
  void resize(long size);

  @Override
  default void fill(List<E> value) {
    if (scalar() != null) {
      Numbers.write(this, value.toArray());
      return;
    }
    long last = NONE;
    for (E element : value) {
      last = append(last, element);
    }
  }

  @Override
  default List<E> toJava() {
    return ListView.of(this);
  }

  @Override
  default void copyBack(List<E> value) {
    CopyBack.update(value, scalar() != null ? Numbers.read(this) : Contents.takeAll(this), this);
  }
}
