package org.cxxtract.carrier;

import java.util.Collection;
import java.util.Map;
import org.cxxtract.internal.convert.CopyBack;
import org.cxxtract.internal.standard.Contents;
import org.cxxtract.internal.standard.MultimapView;

/**
 * A multimap, ordered or not.
 *
 * @param <K> a key
 * @param <V> a value
 */
public interface MultimapCarrier<K, V> extends EntriesCarrier<Collection<Map.Entry<K, V>>, K, V> {
  @Override
  default void fill(Collection<Map.Entry<K, V>> value) {
    value.forEach(entry -> insert(entry.getKey(), entry.getValue()));
  }

  @Override
  default Collection<Map.Entry<K, V>> toJava() {
    return new MultimapView<>(this);
  }

  @Override
  default void copyBack(Collection<Map.Entry<K, V>> value) {
    CopyBack.update(value, Contents.takeEntries(this), this);
  }
}
