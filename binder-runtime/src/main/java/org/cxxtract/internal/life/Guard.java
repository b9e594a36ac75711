package org.cxxtract.internal.life;

import java.lang.ref.Reference;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.life.heap.StoredPointers;

/** Brackets every use of native memory, so that nothing is freed under it. */
public final class Guard {
  private Guard() {}

  /**
   * Begins a use, and returns what to pass to {@link #exit}.
   *
   * @throws IllegalStateException if the object, or what it borrows from, is closed or freed
   */
  public static Life enter(Handle handle) {
    if (handle.mayBeStale$() && handle.isStale$()) {
      throw stale(handle);
    }
    return enterLife(handle);
  }

  /** The same for a use that follows none of its pointers, which may therefore dangle. */
  public static Life enterBytes(Handle handle) {
    return !handle.mayBeStale$() || (handle.followsPointer$() && handle.hasEnded$())
        ? enterLife(handle)
        : enter(handle);
  }

  private static Life enterLife(Handle handle) {
    Life life = handle.rootLife$();
    if (life != null) {
      // The handle stays out of the slow path, so that the JIT need not allocate a passing view.
      Life refusing = life.enter();
      if (refusing != null) {
        throw closed(handle, refusing);
      }
    }
    return life;
  }

  /**
   * Begins a use in a few instructions, and returns what to pass to {@link #exitQuickly}. If that
   * is null nothing has begun, and the caller turns to {@link #enter}.
   */
  public static Life enterQuickly(Handle handle) {
    Life life = handle.nearLife$();
    return life != null && !handle.mayBeStale$() && life.enterQuickly() ? life : null;
  }

  /** The same for a use that is brief. Clearing {@link Life#isInBriefUse} ends it. */
  public static Life enterBriefly(Handle handle) {
    Life life = handle.nearLife$();
    return life != null && !handle.mayBeStale$() && life.enterBriefly() ? life : null;
  }

  public static void exitQuickly(Life life) {
    life.exitQuickly();
  }

  /** Begins a use of something that may be a handle. */
  public static Life enterAny(Object candidate) {
    if (candidate instanceof Handle handle) {
      return handle.mayBeStale$() ? enter(handle) : enterLife(handle);
    }
    return null;
  }

  /**
   * Throws if a call may follow a pointer in one of Java's objects to memory that has ended.
   *
   * @param entered what {@link #enter} gave for it, which is not null
   */
  public static void checkPointers(Object candidate, Life entered) {
    if (entered.extras != null && ((Handle) candidate).life == entered) {
      StoredPointers pointers = entered.pointers();
      String target = pointers == null ? null : pointers.dangling();
      if (target != null) {
        throw new IllegalStateException(
            entered.describe()
                + " still points at "
                + target
                + ", which has been freed or destroyed: give it another object first");
      }
    }
  }

  /** Ends a use. Until then the handle, and so its memory, stays reachable. */
  public static void exit(Life life, Object handle) {
    try {
      if (life != null) {
        life.exit();
      }
    } finally {
      Reference.reachabilityFence(handle);
    }
  }

  /** Returns a handle if it can be used now. */
  public static <T extends Handle> T checkOpen(T handle) {
    exit(enter(handle), handle);
    return handle;
  }

  public static boolean isClosed(Handle handle) {
    return closedLife(handle) != null || handle.isStale$();
  }

  private static Life closedLife(Handle handle) {
    Life life = handle.rootLife$();
    if (life == null || life.isClosed()) {
      return life;
    }
    for (Life lender : life.lenders) {
      if (lender.isClosed()) {
        return lender;
      }
    }
    return null;
  }

  public static IllegalStateException stale(Handle used) {
    Life closed = closedLife(used);
    if (closed != null) {
      return closed(used, closed);
    }
    boolean isFreed = used.hasLeftHeap$();
    String subject = Handle.describe(used);
    if (isFreed && !Generations.wasEndedByJava(used.noted, used.generation)) {
      return new IllegalStateException(
          subject
              + " is gone: C++ freed it"
              + (used.isValue ? ", or what it points into" : ", or the memory that it lies in"));
    }
    return new IllegalStateException(
        subject
            + ", or what it came from, was already destroyed"
            + (isFreed ? " and C++ freed it" : "")
            + ": by an earlier call, through another wrapper, or by a change to its container. If"
            + " it has only moved, get it again");
  }

  public static IllegalStateException closed(Handle used, Life life) {
    String subject = Handle.describe(used);
    String message;
    if (used.life == life) {
      message = subject + " " + life.ending;
    } else if (life.is(Life.State.LEASE)) {
      message = subject + " is no longer valid: " + life.ending;
    } else {
      message = subject + " borrows from " + life.describe() + ", which " + life.ending;
    }
    if (!Traces.ENABLED) {
      message += " (run with -Dcxxtract.trace to see where)";
    }
    return new IllegalStateException(message, life.extras == null ? null : life.extras.closedAt);
  }
}
