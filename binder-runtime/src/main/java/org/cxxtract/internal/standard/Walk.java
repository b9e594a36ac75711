package org.cxxtract.internal.standard;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.LongFunction;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.KeyedCarrier;

/** An iterator over a container. It throws once anything but itself has changed the structure. */
class Walk<T> implements Iterator<T> {
  final ContainerAccess<?> access;
  private final LongFunction<T> reader;
  private Epoch<?> epoch;

  /** The index of the next element. */
  int next;

  /** The index of the element that was returned last, or -1 if it may not be changed. */
  int returned = -1;

  // The place that was visited last, from which the next is a short way.
  private int index;
  private long position = ContainerCarrier.NONE;

  /** The key at that place, if it can be used to see that the node is still there. */
  private Object key;

  Walk(ContainerAccess<?> access, LongFunction<T> reader) {
    this.access = access;
    this.reader = reader;
    epoch = access.epoch();
  }

  @Override
  public boolean hasNext() {
    return next < epoch.size();
  }

  @Override
  public T next() {
    T element = visit(next);
    next++;
    return element;
  }

  T visit(int wanted) {
    check();
    if (wanted < 0 || wanted >= epoch.size()) {
      throw new NoSuchElementException();
    }
    T element = reader.apply(moveTo(wanted));
    returned = wanted;
    return element;
  }

  @Override
  public void remove() {
    long after = access.erase(positionOfReturned(), 1);
    next = returned;
    returned = -1;
    resume(next, after);
  }

  /** Has the next step first look for the node of this key, which is the one visited last. */
  void remember(Object visited) {
    key = Contents.isImmutable(visited) ? visited : null;
  }

  long positionOfReturned() {
    if (returned < 0) {
      throw new IllegalStateException("call next() first, once for each change");
    }
    check();
    return moveTo(returned);
  }

  long moveTo(int wanted) {
    ContainerCarrier<?, ?> container = access.container;
    position = container.isIndexed() ? wanted : container.seek(position, index, wanted);
    index = wanted;
    return position;
  }

  /** Carries on after a change of its own, from a place that is known to be right. */
  void resume(int knownIndex, long knownPosition) {
    epoch = access.epoch();
    index = knownIndex;
    position = knownPosition;
    key = null;
  }

  void check() {
    if (!lasts(access)
        || (key != null
            && access.container instanceof KeyedCarrier<?, ?, ?> keyed
            && ContainerAccess.find(keyed, key) != position)) {
      throw new ConcurrentModificationException("the C++ container has changed");
    }
  }

  @SuppressWarnings("unchecked")
  private <E> boolean lasts(ContainerAccess<E> typed) {
    return ((Epoch<E>) epoch).lasts(typed.container);
  }
}
