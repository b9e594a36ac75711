package org.cxxtract.internal.standard;

import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.Iterator;
import java.util.Map;
import org.cxxtract.carrier.MultimapCarrier;

/** A multimap, as the collection of its entries. */
public final class MultimapView<K, V> extends AbstractCollection<Map.Entry<K, V>> implements View {
  private final MultimapCarrier<K, V> map;
  private final ContainerAccess<V> access;

  public MultimapView(MultimapCarrier<K, V> map) {
    this.map = map;
    access = new ContainerAccess<>(map);
  }

  @Override
  public MultimapCarrier<K, V> carrier() {
    return map;
  }

  @Override
  public int size() {
    return access.size();
  }

  @Override
  public boolean add(Map.Entry<K, V> entry) {
    map.insert(entry.getKey(), entry.getValue());
    access.changed();
    return true;
  }

  @Override
  public Iterator<Map.Entry<K, V>> iterator() {
    return new Walk<>(
        access,
        position ->
            new AbstractMap.SimpleImmutableEntry<>(map.key(position), access.get(position)));
  }
}
