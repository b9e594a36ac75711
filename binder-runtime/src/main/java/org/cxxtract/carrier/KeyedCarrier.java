package org.cxxtract.carrier;

/**
 * A container whose elements are found by key.
 *
 * @param <J> the Java collection
 * @param <K> a key
 * @param <E> an element, or for a map a value
 */
public interface KeyedCarrier<J, K, E> extends ContainerCarrier<J, E> {
  /** Returns the position of a key, or {@link #NONE}. */
  long find(K key);

  /** Returns the key at a position. */
  K key(long position);
}
