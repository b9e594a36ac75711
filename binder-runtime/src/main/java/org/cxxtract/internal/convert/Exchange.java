package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.spi.Mirror;

/** Native storage that stands in for values that Java holds: for one call, or while it is kept. */
public abstract class Exchange extends Handle implements Mirror {
  /** A call on a carrier within {@link #reconcile} may come back here. */
  private boolean isBusy;

  /** Reads what a call changed. Returns the handle of the first object that came back, or null. */
  public Object update() {
    return null;
  }

  /** Finishes what {@link #update} began. */
  public void publish() {}

  public void release() {}

  /** Copies Java's changes to C++, and the other way. */
  abstract void reconcile();

  @Override
  public final synchronized void synchronize() {
    if (!isBusy) {
      isBusy = true;
      try {
        reconcile();
      } finally {
        isBusy = false;
      }
    }
  }

  /** Makes this stand for some storage. */
  final void alias(Handle storage) {
    address = storage.address;
    Borrowing.lendPart(storage, this);
  }
}
