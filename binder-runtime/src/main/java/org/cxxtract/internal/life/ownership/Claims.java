package org.cxxtract.internal.life.ownership;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.KeptSet;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.LenderChain;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.Destructor;

/** Stops two wrappers of one borrowed object from both freeing it. */
final class Claims {
  /** The objects that Java has taken, by address. A life is reachable until it is destroyed. */
  private static final Map<Long, WeakReference<Life>> OWNERS = new HashMap<>();

  private static int sweepAt = 64;

  /** The destructor of an object that Java has taken. */
  record Noting(Destructor destructor, long start, long end) implements Destructor {
    @Override
    public void destroy(long address) {
      Lease.endRange(start, end);
      destructor.destroy(address);
    }

    @Override
    public long stub() {
      return destructor.stub();
    }
  }

  private Claims() {}

  /**
   * Throws if another wrapper owns an object, or has freed it.
   *
   * @param isForCpp whether C++ is to free it, which the wrapper of what Java made will then notice
   */
  static void checkSole(Wrapper object, boolean isForCpp) {
    if (!LenderChain.isUnclaimed(object)) {
      return;
    }
    try (var _ = KeepGraph.LOCK.hold()) {
      WeakReference<Life> owner = OWNERS.get(addressOf(object));
      boolean willNotice = isForCpp && object.type.isHeapWatched();
      if ((owner != null && isOwner(owner.get()))
          || (!willNotice && isOwnedAndKeptByLender(object))) {
        throw new IllegalStateException(
            "Java already owns "
                + Handle.describe(object)
                + " through another wrapper, so use that one");
      }
      if (object.isStale$()) {
        throw Guard.stale(object);
      }
    }
  }

  /** Recognises an object of Java's that its keeper has handed back. */
  private static boolean isOwnedAndKeptByLender(Wrapper object) {
    Life lender = object.rootLife$();
    if (lender == null || lender.keeps() == null) {
      return false;
    }
    for (KeptSet.Edge edge : lender.keeps().edges().values()) {
      for (Life kept : edge.targets) {
        if (kept.address == addressOf(object) && isOwner(kept)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Notes that an object's life now owns it, and returns the destructor to give that life. */
  static Destructor take(Wrapper object, Destructor destructor) {
    try (var _ = KeepGraph.LOCK.hold()) {
      if (OWNERS.size() >= sweepAt) {
        OWNERS.values().removeIf(life -> !isOwner(life.get()));
        sweepAt = 2 * OWNERS.size() + 64;
      }
      OWNERS.put(addressOf(object), new WeakReference<>(object.life));
    }
    return new Noting(destructor, addressOf(object), Lease.endOf(object));
  }

  private static boolean isOwner(Life life) {
    return life != null && life.is(Life.State.OWNED) && !life.isDestroyed() && !life.hasLeftHeap();
  }

  private static long addressOf(Wrapper object) {
    return object.address - object.offsetInWhole;
  }
}
