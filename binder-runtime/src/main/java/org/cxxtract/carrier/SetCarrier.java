package org.cxxtract.carrier;

import java.util.Set;
import org.cxxtract.internal.standard.SetView;

/**
 * A set, ordered or not.
 *
 * @param <E> an element
 */
public interface SetCarrier<E> extends KeysCarrier<Set<E>, E> {
  @Override
  default Set<E> toJava() {
    return new SetView<>(this);
  }
}
