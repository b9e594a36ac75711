package org.cxxtract.internal.standard;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.LongFunction;
import org.cxxtract.CppEnum;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.EntriesCarrier;
import org.cxxtract.carrier.HeapCarrier;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Wrapper;

/** Moves whole containers' contents between the languages. */
public final class Contents {
  private Contents() {}

  @SuppressWarnings("unchecked")
  public static <J> Carrier<J> cast(Carrier<?> carrier) {
    return (Carrier<J>) carrier;
  }

  public static void restructure(Carrier<?> container) {
    Lease.endElements(container);
  }

  /** Returns a collection with the same elements that is not a view, so C++ may move from it. */
  @SuppressWarnings({"unchecked", "JdkObsolete"})
  public static <J> J detached(J value) {
    return switch (value) {
      case MapView<?, ?> map -> (J) new LinkedHashMap<>(map);
      case SetView<?> set -> (J) new LinkedHashSet<>(set);
      // A list, a queue and a collection at once.
      case Collection<?> view when view instanceof View -> (J) new LinkedList<>(view);
      case null, default -> value;
    };
  }

  static boolean isImmutable(Object key) {
    // NaN is not the same as itself, so it could not be found again.
    return key instanceof String
        || key instanceof CppEnum
        || (key instanceof Number number && !Double.isNaN(number.doubleValue()));
  }

  static <T> Spliterator<T> ordered(Collection<T> view) {
    return Spliterators.spliterator(view, Spliterator.ORDERED);
  }

  /** Destroys an element that was moved out for no one. */
  static void discard(Object element) {
    if (element instanceof Wrapper wrapper && wrapper.isOwned$()) {
      Closing.dispose(wrapper);
    }
  }

  public static <E> List<E> takeAll(ContainerCarrier<?, E> container) {
    return readAll(container, container::take);
  }

  public static <K, V> List<Map.Entry<K, V>> takeEntries(EntriesCarrier<?, K, V> map) {
    return readAll(
        map, position -> new AbstractMap.SimpleEntry<>(map.key(position), map.take(position)));
  }

  public static <E> List<E> pollAll(HeapCarrier<E> heap) {
    List<E> elements = new ArrayList<>();
    while (heap.size() > 0) {
      elements.add(heap.poll());
    }
    return elements;
  }

  private static <T> List<T> readAll(ContainerCarrier<?, ?> container, LongFunction<T> reader) {
    int size = ContainerAccess.sizeOf(container);
    List<T> elements = new ArrayList<>(size);
    long position = ContainerCarrier.NONE;
    for (int i = 0; i < size; i++) {
      position = container.isIndexed() ? i : container.seek(position, i - 1, i);
      elements.add(reader.apply(position));
    }
    return elements;
  }
}
