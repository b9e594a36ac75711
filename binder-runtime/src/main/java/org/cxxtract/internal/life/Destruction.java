package org.cxxtract.internal.life;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.Traces;

/** Destroys closed objects once nothing needs them, and after them what only they kept. */
public final class Destruction {
  /** Threads race to count, as it only shows progress. */
  private static long collected;

  private final Deque<Life> candidates = new ArrayDeque<>();
  private final List<Life> suspects = new ArrayList<>();
  private Throwable failure;
  private Owners owners;

  private Destruction() {}

  /** Destroys a life if it is ready, and throws what its destructor throws. */
  static void attempt(Life life) {
    Destruction destruction = new Destruction();
    destruction.consider(life);
    destruction.run();
    if (destruction.failure != null) {
      throw Traces.unchecked(destruction.failure);
    }
  }

  /** The same for a caller that did not ask to close it, and so is not the one to throw at. */
  public static void attemptQuietly(Life life) {
    if (life.isIdle()) {
      attemptAll(List.of(life));
    }
  }

  public static void attemptAll(List<Life> lives) {
    Destruction destruction = new Destruction();
    destruction.candidates.addAll(lives);
    destruction.finishQuietly();
  }

  /** Destroys a closed life in spite of its keepers. */
  static void force(Life life) {
    Destruction destruction = new Destruction();
    if (life.isIdle()) {
      destruction.destroy(life);
    }
    destruction.finishQuietly();
  }

  /** Returns about how much garbage has been destroyed. */
  static long collected() {
    return collected;
  }

  private void finishQuietly() {
    run();
    if (failure != null) {
      Traces.uncaught(failure);
    }
  }

  private void run() {
    try {
      drain();
    } finally {
      if (owners != null) {
        owners.release();
      }
    }
  }

  private void drain() {
    while (!candidates.isEmpty() || !suspects.isEmpty()) {
      // Newest first, as C++ ends the variables of a scope.
      for (Life life = candidates.pollLast(); life != null; life = candidates.pollLast()) {
        if (life.isIdle() && !(life.isGarbage() && GarbageInbox.forward(life))) {
          consider(life);
        }
      }
      if (!suspects.isEmpty()) {
        List<Life> unreachable = Cycles.unreachable(suspects);
        suspects.clear();
        destroyInOrder(unreachable);
      }
    }
  }

  /** If one has to wait, so does all that it keeps. */
  private void destroyInOrder(List<Life> keepersFirst) {
    Set<Life> needed = new HashSet<>();
    for (Life life : keepersFirst) {
      if (!needed.contains(life) && isSafeNow(life)) {
        destroy(life);
      } else {
        try (var _ = KeepGraph.LOCK.hold()) {
          needed.addAll(Cycles.targets(life));
        }
      }
    }
  }

  private boolean isSafeNow(Life life) {
    if (owners != null) {
      owners.releaseIfLong();
    }
    if (!life.isGarbage() || life.destructor == null || life.keeps() == null) {
      return true;
    }
    if (owners == null) {
      owners = new Owners();
    }
    return owners.secure(life);
  }

  private void consider(Life life) {
    if (!life.isIdle()) {
      return;
    }
    if (life.keepers() == 0) {
      if (isSafeNow(life)) {
        destroy(life);
      }
      return;
    }
    candidates.addAll(Owners.resume(life));
    if (life.extras != null && life.extras.mayCycle) {
      suspects.add(life);
    }
  }

  private void destroy(Life life) {
    // A segment that is in a native call holds the object until the collector finds both unused.
    if (!SegmentScopes.revoke(life) || !life.claim()) {
      return;
    }
    try {
      runDestructor(life);
    } catch (Throwable thrown) {
      if (failure == null) {
        failure = thrown;
      } else if (failure != thrown) {
        failure.addSuppressed(thrown);
      }
    }
    candidates.addAll(KeepGraph.letGo(life));
    ExitHook.forget(life);
    candidates.addAll(Owners.resume(life));
    if (life.isGarbage()) {
      collected++;
    } else if (life.serial != 0) {
      Reaper.INSTANCE.wake();
    }
  }

  private static void runDestructor(Life life) {
    if (life.destructor == null) {
      return;
    }
    // A destructor may flush to an array that it keeps. Nobody waits for that of garbage.
    boolean synchronizes = !life.isGarbage();
    try {
      if (synchronizes) {
        life.synchronizeMirrors();
      }
    } finally {
      life.destroy();
    }
    if (synchronizes) {
      life.synchronizeMirrors();
    }
  }
}
