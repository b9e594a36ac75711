package org.cxxtract.internal.standard;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.cxxtract.carrier.RangeCarrier;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;

/** Walks from {@code begin()} to {@code end()}. C++ moves on only when Java asks for more. */
public final class RangeIterator<E> implements Iterator<E> {
  private final RangeCarrier<E> cursor;
  private RangeCarrier<E> watched;
  private boolean hasCurrent;
  private boolean hasEnded;

  public RangeIterator(RangeCarrier<E> cursor) {
    this.cursor = cursor;
  }

  @Override
  public boolean hasNext() {
    if (!hasCurrent && !hasEnded) {
      check();
      hasCurrent = cursor.advance();
      hasEnded = !hasCurrent;
      if (hasEnded && watched == null && !cursor.isLending()) {
        Contents.discard(cursor);
      }
    }
    return hasCurrent;
  }

  @Override
  public E next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    check();
    hasCurrent = false;
    if (!cursor.isStable()) {
      return cursor.copy();
    }
    if (watched == null) {
      watched = Standins.watched(cursor, RangeCarrier::isIntact);
      Wrapper.of(watched).readOnly = cursor.isConst();
    }
    return watched.view();
  }

  private void check() {
    if (!cursor.isIntact()) {
      throw new ConcurrentModificationException("the C++ range has changed");
    }
  }
}
