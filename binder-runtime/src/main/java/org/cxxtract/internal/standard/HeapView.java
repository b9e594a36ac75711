package org.cxxtract.internal.standard;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.cxxtract.carrier.HeapCarrier;

/** A priority queue. As with Java's, only the first element of a walk is in its sorted place. */
public final class HeapView<E> extends AbstractQueue<E> implements View {
  private final HeapCarrier<E> heap;
  private final ContainerAccess<E> access;

  public HeapView(HeapCarrier<E> heap) {
    this.heap = heap;
    access = new ContainerAccess<>(heap);
  }

  @Override
  public HeapCarrier<E> carrier() {
    return heap;
  }

  @Override
  public int size() {
    return access.size();
  }

  @Override
  public boolean offer(E element) {
    heap.insert(element);
    access.changed();
    return true;
  }

  @Override
  public E peek() {
    return isEmpty() ? null : access.get(access.position(0));
  }

  @Override
  public E poll() {
    if (isEmpty()) {
      return null;
    }
    E first = heap.poll();
    access.changed();
    return first;
  }

  @Override
  public void clear() {
    heap.assign(new ArrayDeque<>());
  }

  @Override
  public Iterator<E> iterator() {
    return new Walk<>(access, access::get) {
      @Override
      public void remove() {
        throw new UnsupportedOperationException("a priority_queue gives up only its first element");
      }
    };
  }
}
