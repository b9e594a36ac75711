package org.cxxtract.internal;

/** A key of two objects and a number. A record's own methods would be slow to start. */
public record Key(Object first, Object second, long number) {
  @Override
  public boolean equals(Object object) {
    return object instanceof Key other
        && (first == other.first || (isValue(first) && first.equals(other.first)))
        && second == other.second
        && number == other.number;
  }

  @Override
  public int hashCode() {
    int hash = isValue(first) ? first.hashCode() : System.identityHashCode(first);
    return (hash * 31 + System.identityHashCode(second)) * 31 + Long.hashCode(number);
  }

  private static boolean isValue(Object part) {
    return part instanceof String || part instanceof Key;
  }
}
