package org.cxxtract.internal.life;

import java.lang.ref.Reference;
import org.cxxtract.internal.Traces;

/** Brackets every use of native memory, so that nothing is freed under it. */
public final class Guard {
  private Guard() {}

  /**
   * Begins a use, and returns what to pass to {@link #exit}.
   *
   * @throws IllegalStateException if the object, or what it borrows from, is closed
   */
  public static Life enter(Handle handle) {
    if (handle.isStale$()) {
      throw stale(handle);
    }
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

  public static void exitQuickly(Life life) {
    life.exitQuickly();
  }

  /** Begins a use of something that may be a handle. */
  public static Life enterAny(Object candidate) {
    return candidate instanceof Handle handle ? enter(handle) : null;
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
    return closed != null
        ? closed(used, closed)
        : new IllegalStateException(
            Handle.describe(used)
                + ", or what it came from, was already destroyed: through another wrapper, or by a"
                + " change to its container");
  }

  public static IllegalStateException closed(Handle used, Life life) {
    String subject = Handle.describe(used);
    String message;
    if (used.life == life) {
      message = subject + " " + life.ending;
    } else if (life.kind == Life.Kind.TOKEN) {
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
