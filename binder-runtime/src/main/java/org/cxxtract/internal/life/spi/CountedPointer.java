package org.cxxtract.internal.life.spi;

/**
 * What lifetimes need of a shared pointer. {@code SharedPointer} says what each method does.
 *
 * @param <P> its own type
 */
public interface CountedPointer<P> {
  P copyOf(long source);

  P share(long object, long block);

  P alias(long owner, long object);

  long owner();

  long knownOwner(long object);

  boolean mayPointAt(String name);

  long target();

  boolean hasCopies();
}
