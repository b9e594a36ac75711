package org.cxxtract.internal.life;

import org.cxxtract.internal.Traces;

/** Ends the use of an object, which {@link Destruction} follows when it can. */
public final class Closing {
  private static final String CLOSED = "is closed";

  private Closing() {}

  public static void close(Wrapper object) {
    Life life = object.life;
    if (life != null && life.is(Life.State.OWNED)) {
      GarbageInbox.poll();
      closeOwned(life);
      if (!life.isDestroyed()) {
        ExitHook.await(life);
      }
    } else if (!object.isValue
        && (life == null || !(life.is(Life.State.RELEASED) || life.isClosed()))
        && !object.isStale$()) {
      throw Traces.trim(
          new IllegalStateException(
              Handle.describe(object)
                  + " is borrowed, so Java cannot close it; if the caller is meant to delete it,"
                  + " take it with Cpp.own first"));
    }
  }

  private static void closeOwned(Life life) {
    if (life.closeAndClaimAtHome(CLOSED)) {
      life.user.registry.pop();
      Reaper.INSTANCE.wake();
      life.destroy();
    } else {
      end(life, CLOSED);
    }
  }

  /** Closes a life, and destroys it unless a call or a keeper still needs it. */
  public static void end(Life life, String how) {
    if (Traces.ENABLED && !life.isClosed()) {
      life.extras().closedAt = Traces.here("it ended here");
    }
    if (life.close(how)) {
      SegmentScopes.revoke(life);
      Destruction.attempt(life);
    }
  }

  /** Ends a temporary that the binder made for one call. */
  public static void dispose(Handle temporary) {
    if (temporary.isOwned$()) {
      closeOwned(temporary.life);
    } else if (temporary.isValue && temporary.life != null) {
      end(temporary.life, "was a temporary");
    }
  }
}
