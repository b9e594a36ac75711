package org.cxxtract.internal.callback;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.life.Lease;

/** What has to be done when one callback returns. */
final class CallbackScope {
  private Lease lease;
  private List<Runnable> copiesBack;

  /** Returns what its short-lived arguments borrow from. */
  Lease lease() {
    if (lease == null) {
      lease = Lease.open();
    }
    return lease;
  }

  void copyBack(Runnable copy) {
    if (copiesBack == null) {
      copiesBack = new ArrayList<>(2);
    }
    copiesBack.add(copy);
  }

  void end() {
    try {
      if (copiesBack != null) {
        copiesBack.forEach(Runnable::run);
      }
    } finally {
      if (lease != null) {
        lease.end("the callback that got it has returned; copy what must last longer");
      }
    }
  }
}
