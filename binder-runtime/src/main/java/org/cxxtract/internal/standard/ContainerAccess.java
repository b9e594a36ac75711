package org.cxxtract.internal.standard;

import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.KeyedCarrier;
import org.cxxtract.internal.life.views.Standins;

/** One view's way to its container. Any number of threads may read through it. */
final class ContainerAccess<E> {
  final ContainerCarrier<?, E> container;

  // Immutable, so a thread sees all of one or an older one.
  private Epoch<E> latest;
  private Mark mark;

  /** Where the last access by index ended, so that the next need not walk far. */
  private record Mark(Epoch<?> epoch, int index, long position) {}

  ContainerAccess(ContainerCarrier<?, E> container) {
    this.container = container;
  }

  static int sizeOf(ContainerCarrier<?, ?> container) {
    return checkSize(container.size());
  }

  /** With a size that is cut short, Java's collections would take a wrong element for the last. */
  static int checkSize(long size) {
    if (size > Integer.MAX_VALUE) {
      throw new IllegalStateException(
          "the C++ container has " + size + " elements, and Java can index only 2^31 - 1");
    }
    return (int) size;
  }

  int size() {
    return sizeOf(container);
  }

  @SuppressWarnings("ReferenceEquality")
  long position(int index) {
    if (container.isIndexed()) {
      return index;
    }
    Epoch<E> now = epoch();
    Mark last = mark;
    long position =
        last != null && last.epoch == now
            ? container.seek(last.position, last.index, index)
            : container.seek(ContainerCarrier.NONE, 0, index);
    mark = new Mark(now, index, position);
    return position;
  }

  Epoch<E> epoch() {
    Epoch<E> known = latest;
    if (known == null || !known.lasts(container)) {
      known = Epoch.begin(container);
      latest = known;
    }
    return known;
  }

  E get(long position) {
    return (container.hasViews() ? epoch().watched() : container).get(position);
  }

  /**
   * Returns the value of a key. A stamp cannot cover every node of a large map, so a view also
   * checks that its own entry is still there, if the key is one that cannot change.
   */
  <K> E get(KeyedCarrier<?, K, E> map, K key, long position) {
    if (!map.hasViews() || !Contents.isImmutable(key)) {
      return get(position);
    }
    return Standins.watched(map, bare -> bare.find(key) == position).get(position);
  }

  E exchange(long position, E value) {
    E former = container.exchange(position, value);
    if (container.ownsPointees()) {
      changed();
    }
    return former;
  }

  /** Removes an element, and returns it. */
  E remove(long position) {
    E former = container.take(position);
    erase(position, 1);
    return former;
  }

  long erase(long position, long count) {
    long next = container.erase(position, count);
    changed();
    return next;
  }

  /** Removes the element with a key, and returns whether there was one. */
  boolean eraseKey(KeyedCarrier<?, ?, ?> keyed, Object key) {
    long position = find(keyed, key);
    if (position != ContainerCarrier.NONE) {
      erase(position, 1);
    }
    return position != ContainerCarrier.NONE;
  }

  void changed() {
    Contents.restructure(container);
  }

  /** Returns the position of a key. One that C++ has no form for is not there. */
  @SuppressWarnings("unchecked")
  static <K> long find(KeyedCarrier<?, K, ?> container, Object key) {
    try {
      return container.find((K) key);
    } catch (ClassCastException | NullPointerException | IllegalArgumentException unfit) {
      return ContainerCarrier.NONE;
    }
  }
}
