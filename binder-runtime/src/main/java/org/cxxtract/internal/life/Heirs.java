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
final class Heirs {
  private Heirs() {}

  /** Notes that a holder may have a count of an object. */
  static void note(Life shared, Handle holder) {
    synchronized (Keeping.LOCK) {
      Ties ties = shared.ties();
      if (ties.heirs == null) {
        ties.heirs = new HashSet<>(2);
      }
      if (Collections.addAll(ties.heirs, Keeping.keepersOf(holder))
          && Integer.bitCount(ties.heirs.size()) == 1) {
        ties.heirs.removeIf(heir -> heir.isDestroyed() && heirsOf(heir).isEmpty());
      }
    }
  }

  /** Gives the heirs that were noted for a pointer to its object. */
  static void pass(Life pointer, Life object) {
    if (!heirsOf(pointer).isEmpty()) {
      synchronized (Keeping.LOCK) {
        object.ties().heirs = pointer.ties.heirs;
      }
    }
  }

  /** Has the heirs keep what a life keeps. With none left, that is kept for good. */
  static void bequeath(Life life) {
    synchronized (Keeping.LOCK) {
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
          Keeping.inherit(life, heir);
          isTaken = true;
        }
      }
      if (!isTaken) {
        Keeping.inherit(life, Borrowing.lifeOf(Keeping.GLOBAL));
      }
    }
  }

  private static Set<Life> heirsOf(Life life) {
    return life.ties == null || life.ties.heirs == null ? Set.of() : life.ties.heirs;
  }
}
