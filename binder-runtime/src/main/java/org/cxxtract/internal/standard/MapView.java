package org.cxxtract.internal.standard;

import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.Function;
import org.cxxtract.carrier.MapCarrier;

/** A map. C++ decides which keys are the same. */
public final class MapView<K, V> extends AbstractMap<K, V> implements View {
  private final MapCarrier<K, V> map;
  private final ContainerAccess<V> access;

  public MapView(MapCarrier<K, V> map) {
    this.map = map;
    access = new ContainerAccess<>(map);
  }

  @Override
  public MapCarrier<K, V> carrier() {
    return map;
  }

  @Override
  public int size() {
    return access.size();
  }

  @Override
  public boolean containsKey(Object key) {
    return ContainerAccess.find(map, key) != MapCarrier.NONE;
  }

  @Override
  @SuppressWarnings("unchecked")
  public V get(Object key) {
    long position = ContainerAccess.find(map, key);
    return position == MapCarrier.NONE ? null : access.get(map, (K) key, position);
  }

  @Override
  public V put(K key, V value) {
    long position = map.find(key);
    if (position != MapCarrier.NONE) {
      return access.exchange(position, value);
    }
    map.insert(key, value);
    access.changed();
    return null;
  }

  /** Returns what the map holds and not what was copied into it, as callers go on to change it. */
  @Override
  public V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
    V value = super.computeIfAbsent(key, maker);
    return value != null && map.hasViews() ? get(key) : value;
  }

  @Override
  public V remove(Object key) {
    long position = ContainerAccess.find(map, key);
    return position == MapCarrier.NONE ? null : access.remove(position);
  }

  @Override
  public void clear() {
    access.erase(access.position(0), map.size());
  }

  @Override
  public Set<K> keySet() {
    return new Part<>() {
      @Override
      public Iterator<K> iterator() {
        return new KeyWalk<>(access, map::key, key -> key);
      }

      @Override
      public boolean contains(Object key) {
        return containsKey(key);
      }

      @Override
      public boolean remove(Object key) {
        return access.eraseKey(map, key);
      }
    };
  }

  @Override
  public Set<Map.Entry<K, V>> entrySet() {
    return new Part<>() {
      @Override
      public Iterator<Map.Entry<K, V>> iterator() {
        return new KeyWalk<Map.Entry<K, V>>(access, LiveEntry::new, Map.Entry::getKey);
      }

      @Override
      public boolean contains(Object other) {
        return other instanceof Map.Entry<?, ?> entry
            && containsKey(entry.getKey())
            && Objects.equals(get(entry.getKey()), entry.getValue());
      }

      @Override
      public boolean remove(Object entry) {
        return contains(entry) && access.eraseKey(map, ((Map.Entry<?, ?>) entry).getKey());
      }
    };
  }

  @Override
  public Collection<V> values() {
    return new AbstractCollection<>() {
      @Override
      public int size() {
        return access.size();
      }

      @Override
      public Iterator<V> iterator() {
        return new Walk<>(access, access::get);
      }

      @Override
      public Spliterator<V> spliterator() {
        return Contents.ordered(this);
      }
    };
  }

  private abstract class Part<T> extends AbstractSet<T> {
    @Override
    public int size() {
      return access.size();
    }

    @Override
    public Spliterator<T> spliterator() {
      return Contents.ordered(this);
    }
  }

  @SuppressWarnings("serial")
  private final class LiveEntry extends AbstractMap.SimpleEntry<K, V> {
    LiveEntry(long position) {
      super(map.key(position), access.get(position));
    }

    @Override
    public V setValue(V value) {
      long position = map.find(getKey());
      if (position == MapCarrier.NONE) {
        throw new IllegalStateException("this entry has been removed");
      }
      V former = access.exchange(position, value);
      super.setValue(access.get(position));
      return former;
    }
  }
}
