package org.cxxtract.carrier;

import java.util.Collection;
import org.cxxtract.internal.standard.KeysView;

/**
 * A multiset, ordered or not.
 *
 * @param <E> an element
 */
public interface MultisetCarrier<E> extends KeysCarrier<Collection<E>, E> {
  @Override
  default Collection<E> toJava() {
    return new KeysView<>(this);
  }
}
