package org.cxxtract.internal.view;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** What views have in common: they can be walked and printed. */
public abstract class Sequence<T> implements Iterable<T> {
  private static final int PRINTED = 32;

  public abstract long length();

  /** Returns the length, or -1 if nothing tells it. */
  public abstract long knownLength();

  protected abstract T element(long index);

  protected abstract boolean isClosed();

  @Override
  public Iterator<T> iterator() {
    long length = length();
    return new Iterator<>() {
      private long next;

      @Override
      public boolean hasNext() {
        return next < length;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return element(next++);
      }
    };
  }

  @Override
  public String toString() {
    if (isClosed() || knownLength() < 0) {
      return isClosed() ? "[closed]" : "[unknown length]";
    }
    List<String> shown = new ArrayList<>();
    for (long i = 0; i < Math.min(length(), PRINTED); i++) {
      shown.add(String.valueOf(element(i)));
    }
    if (length() > PRINTED) {
      shown.add("... " + (length() - PRINTED) + " more");
    }
    return shown.toString();
  }
}
