package org.cxxtract.internal.life;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.cxxtract.internal.Key;
import org.cxxtract.internal.life.heap.Generations;

/**
 * What is kept by objects that Java does not own. It outlasts their wrappers, until C++ frees them
 * or Java takes them. All of it changes under {@link KeepGraph#LOCK}.
 */
public final class BorrowedKeepers {
  /** The hooks cannot call Java, so keepers are looked at in turn: this many by the reaper. */
  private static final int BATCH = 10_000;

  private static final Map<Long, KeptSet> BY_ADDRESS = new HashMap<>();
  private static final Queue<Hold> HOLDS = new ArrayDeque<>();
  private static final List<Life> LET_GO = new ArrayList<>();
  private static final int MIN_SWEEP = 1024;
  private static int sweepAt = MIN_SWEEP;

  /** An edge that lasts only as long as a generation of its holder's address. */
  private record Hold(
      long address, long noted, long generation, KeptSet keeps, Key key, KeptSet.Edge edge) {}

  private BorrowedKeepers() {}

  /** Returns the set that all wrappers of an address share. A wrapper's may have been dropped. */
  static KeptSet at(long address, KeptSet known) {
    if (known != null && !known.edges().isEmpty()) {
      return known;
    }
    KeptSet shared = BY_ADDRESS.get(address);
    if (shared == null) {
      if (BY_ADDRESS.size() >= sweepAt) {
        BY_ADDRESS.values().removeIf(keeps -> keeps.edges().isEmpty());
        sweepAt = Math.max(MIN_SWEEP, 2 * BY_ADDRESS.size());
      }
      shared = new KeptSet();
      BY_ADDRESS.put(address, shared);
    }
    return shared;
  }

  /** Has an edge end when C++ frees a holder. */
  static void hold(Handle holder, KeptSet keeps, Key key, KeptSet.Edge edge) {
    if (holder.noted != 0) {
      // Looking at more than are added bounds those that wait, however fast they come.
      sweep(2);
      HOLDS.add(new Hold(holder.address, holder.noted, holder.generation, keeps, key, edge));
      Reaper.INSTANCE.wake();
    }
  }

  /** Takes over what an object keeps, now that C++ owns it. */
  public static void add(Wrapper released) {
    try (var _ = KeepGraph.LOCK.hold()) {
      KeptSet keeps = released.life.keeps();
      if (keeps == null) {
        return;
      }
      for (Map.Entry<Key, KeptSet.Edge> entry : new ArrayList<>(keeps.edges().entrySet())) {
        hold(released, keeps, entry.getKey(), entry.getValue());
      }
      KeptSet earlier = BY_ADDRESS.put(released.address, keeps);
      if (earlier != null && earlier != keeps) {
        for (KeptSet.Edge edge : earlier.edges().values()) {
          keeps.put(new Key(edge, null, 0), edge);
        }
        earlier.edges().clear();
      }
    }
  }

  /** Gives a life what was kept at its address, now that Java knows when it ends. */
  public static void reclaim(Life life) {
    try (var _ = KeepGraph.LOCK.hold()) {
      KeptSet keeps = BY_ADDRESS.remove(life.address);
      if (keeps != null) {
        life.extras().keeps = keeps;
        if (keeps.mirrors().length > 0) {
          life.watch();
        }
      }
    }
  }

  /**
   * Lets go of what a borrowed object kept, after a call has destroyed it.
   *
   * @param withViews whether the objects that were borrowed from it have gone too
   */
  public static void destroyed(long address, boolean withViews) {
    List<Life> targets = List.of();
    try (var _ = KeepGraph.LOCK.hold()) {
      KeptSet keeps = BY_ADDRESS.get(address);
      if (keeps != null && (withViews || !keeps.servesViews)) {
        BY_ADDRESS.remove(address);
        targets = keeps.clear();
      }
    }
    KeepGraph.settle(targets);
  }

  /** Lets go of what freed keepers kept. Each goes to the thread that used it last. */
  static void poll() {
    List<Life> lives;
    try (var _ = KeepGraph.LOCK.hold()) {
      sweep(BATCH);
      lives = new ArrayList<>(LET_GO);
      LET_GO.clear();
    }
    GarbageInbox.destroy(lives);
  }

  static boolean hasHolds() {
    try (var _ = KeepGraph.LOCK.hold()) {
      return !HOLDS.isEmpty() || !LET_GO.isEmpty();
    }
  }

  private static void sweep(int limit) {
    for (int left = Math.min(limit, HOLDS.size()); left > 0; left--) {
      Hold hold = HOLDS.remove();
      if (hold.keeps.edges().get(hold.key) != hold.edge) {
        continue;
      }
      if (!Generations.isFreed(hold.noted, hold.generation)) {
        HOLDS.add(hold);
        continue;
      }
      KeptSet.release(hold.keeps.put(hold.key, null), LET_GO);
      if (hold.keeps.edges().isEmpty()) {
        BY_ADDRESS.remove(hold.address, hold.keeps);
      }
    }
  }
}
