package org.cxxtract.internal.life;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * A shared object can outlive Java's count of it. What it keeps then passes to the objects that
 * Java gave it to or got it from. They do not keep themselves, so a child's pointer to its parent
 * makes no cycle.
 */
public final class Heirs {
  private Heirs() {}

  /** Notes that a holder may have a count of an object. */
  public static void note(Life shared, Handle holder) {
    try (var _ = KeepGraph.LOCK.hold()) {
      LifeExtras extras = shared.extras();
      if (extras.heirs == null) {
        extras.heirs = new HashSet<>(2);
      }
      if (Collections.addAll(extras.heirs, KeepGraph.keepersOf(holder))
          && Integer.bitCount(extras.heirs.size()) == 1) {
        extras.heirs.removeIf(heir -> heir.isDestroyed() && heirsOf(heir).isEmpty());
      }
    }
  }

  /** Gives the heirs that were noted for a pointer to its object. */
  public static void pass(Life pointer, Life object) {
    if (!heirsOf(pointer).isEmpty()) {
      try (var _ = KeepGraph.LOCK.hold()) {
        object.extras().heirs = pointer.extras.heirs;
      }
    }
  }

  /** Has the heirs keep what a life keeps. With none left, that is kept for good. */
  public static void bequeath(Life life) {
    try (var _ = KeepGraph.LOCK.hold()) {
      Set<Life> seen = new HashSet<>(Set.of(life));
      Deque<Life> work = new ArrayDeque<>(heirsOf(life));
      boolean isTaken = false;
      for (Life heir = work.poll(); heir != null; heir = work.poll()) {
        if (!seen.add(heir)) {
          continue;
        }
        if (heir.isDestroyed()) {
          work.addAll(heirsOf(heir));
        } else {
          KeepGraph.inherit(life, heir);
          isTaken = true;
        }
      }
      if (!isTaken) {
        KeepGraph.inherit(life, Borrowing.lifeOf(KeepGraph.GLOBAL));
      }
    }
  }

  private static Set<Life> heirsOf(Life life) {
    return life.extras == null || life.extras.heirs == null ? Set.of() : life.extras.heirs;
  }
}
