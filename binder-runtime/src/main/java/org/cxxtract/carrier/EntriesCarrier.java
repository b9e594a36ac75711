package org.cxxtract.carrier;

/**
 * What the maps and multimaps share.
 *
 * @param <J> the Java collection
 * @param <K> a key
 * @param <V> a value
 */
public interface EntriesCarrier<J, K, V> extends KeyedCarrier<J, K, V> {
  /** Adds an entry, unless its key is there and may be only once. */
  void insert(K key, V value);
}
