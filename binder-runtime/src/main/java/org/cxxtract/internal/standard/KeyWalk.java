package org.cxxtract.internal.standard;

import java.util.function.Function;
import java.util.function.LongFunction;

/** A walk over unique keys, which also checks at each step that the last one is still there. */
final class KeyWalk<T> extends Walk<T> {
  private final Function<T, ?> keyOf;

  KeyWalk(ContainerAccess<?> access, LongFunction<T> reader, Function<T, ?> keyOf) {
    super(access, reader);
    this.keyOf = keyOf;
  }

  @Override
  public T next() {
    T element = super.next();
    remember(keyOf.apply(element));
    return element;
  }
}
