package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.cxxtract.internal.life.threads.Pause;

/**
 * Finds a safe moment for the destructor of garbage, which may use its <i>owners</i>: what it
 * keeps, and what made those. The program cannot know when that is, so its own locks do not help.
 *
 * <p>An instance serves one {@link Destruction}. It pauses the owners once no call is in them, or
 * has the garbage wait for the end of a call. Garbage also waits for a newer object of the same
 * maker that may hold the library's lock, as a transaction does. All that is shared changes under
 * {@link KeepGraph#LOCK}.
 */
final class Owners {
  private static final int MAX_MAKERS = 4;

  /** How long new calls are held back so that those in progress can end. */
  private static final long DRAIN_NANOS = 2_000_000;

  private static final long LONGEST_PAUSE_NANOS = 10_000_000;
  private static final long FIRST_RETRY_NANOS = 300_000_000;
  private static final long LONGEST_LOCK_NANOS = 5_000_000_000L;

  private static final Set<Waiting> WAITING = new LinkedHashSet<>();

  /** The garbage that waits for one life: for its calls to end, or for its destruction. */
  static final class Waiting {
    private final Life obstacle;
    private final boolean isForLock;
    private final List<Life> garbage = new ArrayList<>();
    private final int collections = Reaper.PRESSURE.collections();
    private final long since = System.nanoTime();
    private long patience;

    private Waiting(Life obstacle, boolean isForLock) {
      this.obstacle = obstacle;
      this.isForLock = isForLock;
      patience = isForLock ? LONGEST_LOCK_NANOS : FIRST_RETRY_NANOS;
    }

    private boolean isOverdue() {
      return System.nanoTime() - since > patience
          || (isForLock && collections != Reaper.PRESSURE.collections());
    }
  }

  private final List<Life> paused = new ArrayList<>();
  private Pause pause;

  /** Notes that one life has begun to keep another. The caller has the lock. */
  static void noteKeep(Life keeper, Life target, boolean isInSlot) {
    LifeExtras extras = keeper.extras;
    Life owner = target;
    for (int depth = 0; owner != null && depth <= MAX_MAKERS; depth++) {
      extras.wasTiedDuringCall |= owner.calls() > (owner.user.isCurrent() ? 1 : 0);
      owner = makerOf(owner);
    }
    boolean isNew = !isInSlot && keeper.is(Life.State.OWNED) && keeper.calls() == 0;
    if (isNew && !target.is(Life.State.LEASE)) {
      extras.maker = extras.maker == null ? target : extras.maker;
      noteProduct(target.extras(), keeper);
    }
  }

  private static void noteProduct(LifeExtras maker, Life product) {
    int place = 0;
    while (place < maker.products.length && maker.products[place].type != product.type) {
      place++;
    }
    if (place == maker.products.length) {
      maker.products = Arrays.copyOf(maker.products, place + 1);
    }
    maker.products[place] = product;
  }

  private static Life makerOf(Life life) {
    return life.extras == null ? null : life.extras.maker;
  }

  /** Returns whether garbage can be destroyed now. If not, it comes back by itself. */
  boolean secure(Life garbage) {
    List<Life> owners;
    try (var _ = KeepGraph.LOCK.hold()) {
      owners = ownersOf(garbage);
      if (owners.isEmpty()) {
        return true;
      }
      if (waitsForLock(garbage, owners) || waitsForMaker(garbage, owners)) {
        return false;
      }
      garbage.extras.isUrgent |= Reaper.PRESSURE.isCollecting();
      for (Life owner : owners) {
        if (!tryToPause(owner)) {
          return overlapsOrWaits(garbage, owner);
        }
      }
    }
    long deadline = System.nanoTime() + DRAIN_NANOS;
    for (Life owner : owners) {
      owner.publishCalls();
      while (owner.calls() > 0) {
        if (System.nanoTime() - deadline > 0) {
          release();
          return overlapsOrWaits(garbage, owner);
        }
        LockSupport.parkNanos(20_000);
      }
    }
    return true;
  }

  /** Comes before each destructor, so that much garbage makes many short pauses. */
  void releaseIfLong() {
    if (pause != null && (pause.isOver() || pause.nanos() > LONGEST_PAUSE_NANOS)) {
      boolean hasHeldBack = pause.hasHeldBack();
      release();
      if (hasHeldBack) {
        LockSupport.parkNanos(DRAIN_NANOS);
      }
    }
  }

  /** Lets the owners' calls go on. */
  void release() {
    if (pause != null) {
      try (var _ = KeepGraph.LOCK.hold()) {
        for (Life owner : paused) {
          owner.pause(null);
        }
      }
      paused.clear();
      pause.end();
      pause = null;
    }
  }

  /** Lists the owners that may be called. */
  private static List<Life> ownersOf(Life garbage) {
    List<Life> owners = new ArrayList<>(2);
    for (Life target : Cycles.targets(garbage)) {
      Life owner = target;
      for (int depth = 0; owner != null && depth <= MAX_MAKERS; depth++) {
        boolean isInUse = owner.isClosed() ? owner.calls() > 0 : !owner.refersTo(null);
        if (isInUse && owner != garbage && !owner.is(Life.State.LEASE)) {
          owners.add(owner);
        }
        owner = makerOf(owner);
      }
    }
    return owners;
  }

  private boolean tryToPause(Life owner) {
    LifeExtras extras = owner.extras();
    if (extras.behindCalls != null && owner.calls() > 0) {
      // Its calls have been too long before, so holding up others would be in vain.
      return false;
    }
    if (extras.pause == null) {
      pause = pause == null ? new Pause() : pause;
      owner.pause(pause);
      paused.add(owner);
    }
    return extras.pause.isMine();
  }

  /**
   * An owner may never leave its call. What was made during one has shown that the owner bears
   * that, so it is destroyed during one when memory is short.
   */
  private static boolean overlapsOrWaits(Life garbage, Life owner) {
    if (garbage.extras.isUrgent
        && (garbage.extras.wasTiedDuringCall || garbage.wasMadeInCallback())) {
      return true;
    }
    try (var _ = KeepGraph.LOCK.hold()) {
      putBehindCalls(garbage, owner);
    }
    return false;
  }

  /**
   * What its own thread has left is best destroyed by one that calls its maker, as that thread has
   * whatever lock the program takes for the maker and all its products.
   */
  private static boolean waitsForMaker(Life garbage, List<Life> owners) {
    Life maker = garbage.extras.maker;
    if (garbage.user.isCurrent() || garbage.extras.hasWaitedInVain || !owners.contains(maker)) {
      return false;
    }
    putBehindCalls(garbage, maker);
    return true;
  }

  private static void putBehindCalls(Life garbage, Life owner) {
    LifeExtras extras = owner.extras();
    if (extras.behindCalls == null) {
      extras.behindCalls = new Waiting(owner, false);
      owner.setAwaited(true);
    }
    add(garbage, extras.behindCalls);
  }

  private static void add(Life garbage, Waiting waiting) {
    garbage.extras.hasLostThread |= !garbage.user.isCurrent();
    waiting.garbage.add(garbage);
    WAITING.add(waiting);
    Reaper.INSTANCE.wake();
  }

  private static boolean waitsForLock(Life garbage, List<Life> owners) {
    LifeExtras extras = garbage.extras;
    if (extras.firstWaitForLock != null && extras.firstWaitForLock.isOverdue()) {
      return false;
    }
    for (Life owner : owners) {
      for (Life product : owner.extras().products) {
        if (mayHoldLock(product, garbage)) {
          if (product.extras.behindLock == null) {
            product.extras.behindLock = new Waiting(product, true);
          }
          if (extras.firstWaitForLock == null) {
            extras.firstWaitForLock = product.extras.behindLock;
          }
          add(garbage, product.extras.behindLock);
          return true;
        }
      }
    }
    return false;
  }

  /** An older one does not count, as the garbage was made in spite of it. */
  private static boolean mayHoldLock(Life product, Life garbage) {
    return product.type != garbage.type
        && product.type != null
        && !product.type.habits().isLeftToCollector
        && product.is(Life.State.OWNED)
        && product.keeps() != null
        && !product.isDestroyed()
        && (product.user == garbage.user
            ? product.serial > garbage.serial
            : product.user.isCurrent());
  }

  /** Returns the garbage that can go on now that a life has no call in it, or is destroyed. */
  static List<Life> resume(Life life) {
    LifeExtras extras = life.extras;
    if (extras == null || (extras.behindCalls == null && extras.behindLock == null)) {
      return List.of();
    }
    List<Life> garbage = new ArrayList<>();
    try (var _ = KeepGraph.LOCK.hold()) {
      take(extras.behindCalls, garbage);
      take(life.isDestroyed() ? extras.behindLock : null, garbage);
      for (Life resumed : garbage) {
        if (resumed.extras.hasLostThread) {
          resumed.user = ThreadState.current();
        }
      }
    }
    return garbage;
  }

  /** Tries again what has waited long, or all that may go when memory is short. */
  static void retry(boolean isUrgent) {
    List<Life> garbage = new ArrayList<>();
    try (var _ = KeepGraph.LOCK.hold()) {
      for (Waiting waiting : new ArrayList<>(WAITING)) {
        if (waiting.isForLock ? waiting.isOverdue() : isUrgent || isWorthRetrying(waiting)) {
          take(waiting, garbage);
        }
      }
      for (Life life : garbage) {
        life.extras.isUrgent |= isUrgent;
        // It goes back to its thread, whose calls on the maker's other products must wait for it.
        life.extras.hasWaitedInVain = true;
      }
    }
    GarbageInbox.destroy(garbage);
  }

  /** A try holds up the owner's calls, so one that stays busy is tried ever more rarely. */
  private static boolean isWorthRetrying(Waiting waiting) {
    LifeExtras owner = waiting.obstacle.extras;
    boolean isBusy = waiting.obstacle.calls() > 0;
    waiting.patience = FIRST_RETRY_NANOS << (isBusy ? owner.busyRetries : 0);
    if (!waiting.isOverdue()) {
      return false;
    }
    owner.busyRetries = (byte) (isBusy ? Math.min(owner.busyRetries + 1, 6) : 0);
    return true;
  }

  private static void take(Waiting waiting, List<Life> garbage) {
    if (waiting == null) {
      return;
    }
    WAITING.remove(waiting);
    if (waiting.isForLock) {
      waiting.obstacle.extras.behindLock = null;
    } else {
      waiting.obstacle.extras.behindCalls = null;
      waiting.obstacle.setAwaited(false);
    }
    garbage.addAll(waiting.garbage);
    waiting.garbage.clear();
  }

  static boolean hasWaiting() {
    try (var _ = KeepGraph.LOCK.hold()) {
      return !WAITING.isEmpty();
    }
  }
}
