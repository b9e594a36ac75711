package org.cxxtract.internal;

/** A key of two objects and a number. A record's own methods would be slow to start. */
public record Key(Object first, Object second, long number) {
  @Override
  public boolean equals(Object object) {
    return object instanceof Key other
        && (first == other.first || (first instanceof String slot && slot.equals(other.first)))
        && second == other.second
        && number == other.number;
  }

  @Override
  public int hashCode() {
    int hash = first instanceof String slot ? slot.hashCode() : System.identityHashCode(first);
    return (hash * 31 + System.identityHashCode(second)) * 31 + Long.hashCode(number);
  }
}
