package org.cxxtract.internal.convert;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.LooseValue;

/** Gives a Java collection what C++ has done to the container that was made from it. */
public final class CopyBack {
  private CopyBack() {}

  /** Updates a Java collection from a container that lives on, with views of its objects. */
  @SuppressWarnings("unchecked")
  public static void show(Object target, ContainerCarrier<?, ?> source) {
    if (source.toJava() instanceof Map<?, ?> map) {
      List<Map.Entry<Object, Object>> entries =
          new ArrayList<>(((Map<Object, Object>) map).entrySet());
      update((Map<Object, Object>) target, entries, source);
    } else {
      update((Collection<Object>) target, new ArrayList<>((Collection<?>) source.toJava()), source);
    }
  }

  /** Gives a Java collection what C++ has left in the container that was made from it. */
  public static <E> void update(Collection<E> target, List<E> fresh, Carrier<?> source) {
    if (source.isLending()) {
      fresh.replaceAll(originalsIn(target));
    }
    BooleanSupplier isSame =
        () ->
            target instanceof Set<E> set
                ? set.size() == fresh.size() && set.containsAll(fresh)
                : new ArrayList<>(target).equals(fresh);
    change(source, isSame, () -> replace(target, fresh));
  }

  /** Does the same for a map. */
  public static <K, V> void update(
      Map<K, V> target, List<Map.Entry<K, V>> fresh, Carrier<?> source) {
    UnaryOperator<K> keys = originalsIn(source.isLending() ? target.keySet() : List.of());
    UnaryOperator<V> values = originalsIn(source.isLending() ? target.values() : List.of());
    change(
        source,
        () -> target.size() == fresh.size() && target.entrySet().containsAll(fresh),
        () -> {
          target.clear();
          fresh.forEach(
              entry -> target.put(keys.apply(entry.getKey()), values.apply(entry.getValue())));
        });
  }

  /** A pointer that is still there stays the Java object that it was, with its ownership. */
  private static <E> UnaryOperator<E> originalsIn(Collection<E> elements) {
    Map<Long, E> byAddress = new HashMap<>();
    for (E element : elements) {
      Wrapper wrapper = LooseValue.wrapperIfAny(element);
      if (wrapper != null) {
        byAddress.put(wrapper.address, element);
      }
    }
    return element -> {
      if (!(element instanceof Wrapper wrapper)) {
        return element;
      }
      E original = byAddress.get(wrapper.address);
      return original != null && LooseValue.wrapperIfAny(original).getClass() == wrapper.getClass()
          ? original
          : element;
    };
  }

  private static void change(Carrier<?> source, BooleanSupplier isSame, Runnable replacement) {
    // Objects may be equal and yet have changed.
    if (!source.hasViews() && isSame.getAsBoolean()) {
      return;
    }
    try {
      replacement.run();
    } catch (UnsupportedOperationException refusal) {
      if (!isSame.getAsBoolean()) {
        throw new UnsupportedOperationException(
            "C++ has changed a collection that cannot be changed: pass one that can", refusal);
      }
    }
  }

  private static <E> void replace(Collection<E> target, List<E> fresh) {
    if (target instanceof List<E> list && list.size() == fresh.size()) {
      Collections.copy(list, fresh);
    } else {
      target.clear();
      target.addAll(fresh);
    }
  }
}
