package org.cxxtract.internal.standard;

import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import org.cxxtract.carrier.SetCarrier;

/** A set. C++ decides which elements are the same. */
public final class SetView<E> extends KeysView<E> implements Set<E> {
  public SetView(SetCarrier<E> set) {
    super(set);
  }

  @Override
  public Iterator<E> iterator() {
    return new KeyWalk<>(access, access::get, key -> key);
  }

  @Override
  public Spliterator<E> spliterator() {
    return Contents.ordered(this);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Set<?> set && set.size() == size() && containsAll(set);
  }

  @Override
  public int hashCode() {
    return stream().mapToInt(Objects::hashCode).sum();
  }
}
