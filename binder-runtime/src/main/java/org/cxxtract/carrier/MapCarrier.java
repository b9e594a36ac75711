package org.cxxtract.carrier;

import java.util.Map;
import org.cxxtract.internal.convert.CopyBack;
import org.cxxtract.internal.standard.Contents;
import org.cxxtract.internal.standard.MapView;

/**
 * A map, ordered or not.
 *
 * @param <K> a key
 * @param <V> a value
 */
public interface MapCarrier<K, V> extends EntriesCarrier<Map<K, V>, K, V> {
  @Override
  default void fill(Map<K, V> value) {
    value.forEach(this::insert);
  }

  @Override
  default Map<K, V> toJava() {
    return new MapView<>(this);
  }

  @Override
  default void copyBack(Map<K, V> value) {
    CopyBack.update(value, Contents.takeEntries(this), this);
  }
}
