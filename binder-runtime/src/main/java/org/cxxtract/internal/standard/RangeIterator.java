package org.cxxtract.internal.standard;

import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.cxxtract.Pair;
import org.cxxtract.carrier.RangeCarrier;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;

/** Walks from {@code begin()} to {@code end()}. C++ moves on only when Java asks for more. */
public final class RangeIterator<E> implements Iterator<E> {
  private final RangeCarrier<E> cursor;
  private RangeCarrier<E> watched;
  private boolean hasCurrent;
  private boolean hasEnded;

  /** What a view into the C++ iterator borrows from, until that moves on. */
  private Lease step;

  public RangeIterator(RangeCarrier<E> cursor) {
    this.cursor = cursor;
  }

  @Override
  public boolean hasNext() {
    if (!hasCurrent && !hasEnded) {
      check();
      if (step != null) {
        step.end("it lay in an iterator, which has moved on");
        step = null;
      }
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
    if (cursor.isStable()) {
      return view();
    }
    return cursor.canLeave() ? copy() : untilTheStep(view());
  }

  private E view() {
    if (watched == null) {
      watched = Standins.watched(cursor, RangeCarrier::isIntact);
      Wrapper.of(watched).readOnly = cursor.isConst();
    }
    return watched.view();
  }

  private E copy() {
    E element = cursor.copy();
    if (cursor.wouldLoseWrites()) {
      makeConst(element);
    }
    return element instanceof Wrapper target && liesInCursor(target)
        ? untilTheStep(element)
        : element;
  }

  private boolean liesInCursor(Wrapper target) {
    Wrapper whole = Wrapper.of(cursor);
    return Long.compareUnsigned(target.address - whole.address, cursor.byteSize()) < 0;
  }

  private E untilTheStep(E view) {
    step = Lease.open();
    step.lendTo(view);
    return view;
  }

  private static void makeConst(Object copy) {
    switch (copy) {
      case Wrapper object -> object.readOnly = true;
      case View view -> makeConst(view.carrier());
      case Optional<?> optional -> optional.ifPresent(RangeIterator::makeConst);
      case Pair<?, ?> pair -> {
        makeConst(pair.first());
        makeConst(pair.second());
      }
      case null, default -> {}
    }
  }

  private void check() {
    if (!cursor.isIntact()) {
      throw new ConcurrentModificationException("the C++ range has changed");
    }
  }
}
