package org.cxxtract.carrier;

import java.util.Collection;
import org.cxxtract.internal.convert.CopyBack;
import org.cxxtract.internal.standard.Contents;

/**
 * What the sets and multisets share.
 *
 * @param <J> the Java collection
 * @param <E> an element
 */
public interface KeysCarrier<J extends Collection<E>, E> extends KeyedCarrier<J, E, E> {
  /** Adds an element, unless it is there and may be only once. */
  void insert(E element);

  @Override
  default E key(long position) {
    return get(position);
  }

  @Override
  default void fill(J value) {
    value.forEach(this::insert);
  }

  @Override
  default void copyBack(J value) {
    CopyBack.update(value, Contents.takeAll(this), this);
  }
}
