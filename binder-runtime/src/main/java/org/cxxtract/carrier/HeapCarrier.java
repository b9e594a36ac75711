package org.cxxtract.carrier;

import java.util.Queue;
import org.cxxtract.internal.convert.CopyBack;
import org.cxxtract.internal.standard.Contents;
import org.cxxtract.internal.standard.HeapView;

/**
 * A priority queue.
 *
 * @param <E> an element
 */
public interface HeapCarrier<E> extends ContainerCarrier<Queue<E>, E> {
  /** Adds an element. */
  void insert(E element);

  /** Removes the first element, which must exist. */
  E poll();

  @Override
  default void fill(Queue<E> value) {
    value.forEach(this::insert);
  }

  @Override
  default Queue<E> toJava() {
    return new HeapView<>(this);
  }

  @Override
  default void copyBack(Queue<E> value) {
    CopyBack.update(value, Contents.pollAll(this), this);
  }
}
