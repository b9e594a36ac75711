package org.cxxtract.internal.life;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cxxtract.internal.Key;
import org.cxxtract.internal.life.spi.Mirror;
import org.cxxtract.internal.life.threads.RunningCalls;

/** All that one keeper keeps. It changes under {@link KeepGraph#LOCK}. */
public final class KeptSet {
  static final Mirror[] NO_MIRRORS = {};

  /** Counts the edges that have been made. Calls read it with no lock. */
  static long clock;

  /**
   * One thing kept. It holds lives and memory but not the thing's handle, so that the collector can
   * still report a cycle.
   */
  public static final class Edge {
    public final List<Life> targets;
    final Object memory;
    final List<Mirror> mirrors;
    final long address;

    /** Null unless it is an object in a slot. */
    WeakReference<Handle> root;

    /** Whether the keeper only came from it, and so is not the one that could delete the other. */
    boolean isMaker;

    /** How many calls have made it that another can undo. */
    int count;

    private final long madeAt = ++clock;

    /** When C++ may first have had it, which is before Java hears of that. */
    private long since = madeAt - 1;

    Edge(List<Life> targets, Object memory, List<Mirror> mirrors, long address) {
      this.targets = List.copyOf(targets);
      this.memory = memory;
      this.mirrors = List.copyOf(mirrors);
      this.address = address;
    }

    /** Returns whether another object may have its address by now. */
    boolean hasLeftHeap() {
      Life first = targets.isEmpty() ? null : targets.getFirst();
      return first != null && first.hasLeftHeap() && first.holds(address);
    }

    /** Returns whether C++ has freed the object, as a keeper does with what it has adopted. */
    boolean isFreed() {
      return hasLeftHeap() && targets.getFirst().isFreed();
    }
  }

  private static final int MIN_SWEEP = 16;

  private final Map<Key, Edge> edges = new LinkedHashMap<>(2);
  private Map<Long, Edge> replaceable;

  /** Null until a slot is set during another call. */
  Overlaps overlaps;

  /** Whether some of it is kept by objects that only borrow from the keeper, and may outlive it. */
  boolean servesViews;

  private int sweepAt = MIN_SWEEP;

  /** One bit for the hash of each address in a slot, to spare most results the lookup. */
  private volatile long addressFilter;

  /** Null when it needs working out again. */
  private volatile Mirror[] mirrors = NO_MIRRORS;

  /** Adds an edge, or with null clears a slot. Returns the edge that it replaces. */
  Edge put(Key key, Edge edge) {
    Edge old = edge == null ? edges.remove(key) : edges.put(key, edge);
    if (old != null && edge != null) {
      edge.since = Math.min(edge.since, old.madeAt);
    }
    if (old != null && replaceable != null && replaceable.get(old.address) == old) {
      replaceable.remove(old.address);
    }
    if (edge != null && edge.root != null && key.first() instanceof String) {
      if (replaceable == null) {
        replaceable = new HashMap<>();
      }
      replaceable.put(edge.address, edge);
      addressFilter = addressFilter | filterBit(edge.address);
    }
    if (hasMirrors(old) || hasMirrors(edge)) {
      mirrors = null;
    }
    return old;
  }

  /** Takes back the counts of an edge, if there is one, and lists the lives that had them. */
  static void release(Edge edge, List<Life> released) {
    for (Life target : edge == null ? List.<Life>of() : edge.targets) {
      target.addKeepers(-1);
      released.add(target);
    }
  }

  /** Ends every edge, and lists the lives that have lost a keeper. */
  List<Life> clear() {
    List<Life> released = new ArrayList<>();
    for (Edge edge : edges.values()) {
      release(edge, released);
    }
    // A wrapper of an object that Java did not own may still see this set.
    edges.clear();
    replaceable = null;
    addressFilter = 0;
    mirrors = NO_MIRRORS;
    return released;
  }

  /** Ends the edges to what C++ has freed, whenever there are twice as many as before. */
  void sweep(List<Life> released) {
    if (edges.size() >= sweepAt) {
      for (Key key : new ArrayList<>(edges.keySet())) {
        if (edges.get(key).isFreed()) {
          release(put(key, null), released);
        }
      }
      sweepAt = Math.max(MIN_SWEEP, 2 * edges.size());
    }
  }

  static boolean hasMirrors(Edge edge) {
    return edge != null && !edge.mirrors.isEmpty();
  }

  public Map<Key, Edge> edges() {
    return edges;
  }

  /** Lists the keys under which the object at an address is kept. */
  List<Key> keysOf(long address) {
    List<Key> keys = new ArrayList<>();
    for (Map.Entry<Key, Edge> entry : edges.entrySet()) {
      if (entry.getValue().address == address) {
        keys.add(entry.getKey());
      }
    }
    return keys;
  }

  /** Lists the lives kept, once for each time that they count this keeper. */
  public List<Life> targets() {
    List<Life> targets = new ArrayList<>();
    for (Edge edge : edges.values()) {
      targets.addAll(edge.targets);
    }
    return targets;
  }

  /** Returns the edge of an object that a setter may replace, or null. It takes the lock itself. */
  Edge replaceableAt(long address) {
    if ((addressFilter & filterBit(address)) == 0) {
      return null;
    }
    try (var _ = KeepGraph.LOCK.hold()) {
      return replaceable == null ? null : replaceable.get(address);
    }
  }

  /** Lists the mirrors. It takes the lock itself. */
  Mirror[] mirrors() {
    Mirror[] known = mirrors;
    if (known != null) {
      return known;
    }
    try (var _ = KeepGraph.LOCK.hold()) {
      Set<Mirror> all = Collections.newSetFromMap(new IdentityHashMap<>());
      for (Edge edge : edges.values()) {
        all.addAll(edge.mirrors);
      }
      known = all.toArray(NO_MIRRORS);
      mirrors = known;
      return known;
    }
  }

  private static long filterBit(long address) {
    return 1L << ((address * 0x9E3779B97F4A7C15L) >>> 58);
  }

  /**
   * The earlier values of slots that were set during other calls. C++ may have run two setters in
   * another order than Java notes them, or still be reading, so these stay until a quiet moment.
   *
   * <p>A server's keeper has none. So the reaper lets go of a value that many others have followed
   * and that was replaced a while ago, unless a call that began in its time is still running.
   */
  static final class Overlaps implements Runnable {
    private static final int NEWEST = 64;
    private static final long GRACE_NANOS = 200_000_000;

    private record Replaced(Key key, long since, long until, long nanos) {
      boolean wasThereFor(long[] starts) {
        for (long start : starts) {
          if (since <= start && start <= until) {
            return true;
          }
        }
        return false;
      }
    }

    private final KeptSet keeps;
    private final Map<Key, Deque<Replaced>> earlier = new HashMap<>();
    private final Set<Key> overlapped = new HashSet<>();

    /** The keeper whose calls are being noted, or null. */
    private Life timed;

    Overlaps(KeptSet keeps) {
      this.keeps = keeps;
    }

    /** Notes that a slot is being set, and returns whether its present value has to stay. */
    boolean holdsBack(Key slot, boolean isOverlapped) {
      if (isOverlapped) {
        overlapped.add(slot);
      }
      return isOverlapped || overlapped.remove(slot);
    }

    /** Returns the key under which a slot's value stays. */
    Key add(Key slot, Edge value, Life keeper) {
      Deque<Replaced> values = earlier.computeIfAbsent(slot, unused -> new ArrayDeque<>(2));
      Key key = new Key(value, null, 0);
      values.add(new Replaced(key, value.since, clock, System.nanoTime()));
      if (values.size() > NEWEST) {
        if (timed != keeper) {
          time(keeper);
        }
        Reaper.startPolling(this);
      }
      return key;
    }

    /** Returns the keys of the values that stayed, and forgets them. */
    List<Key> take(Key slot) {
      Deque<Replaced> values = earlier.remove(slot);
      if (values == null) {
        return List.of();
      }
      if (earlier.isEmpty()) {
        time(null);
      }
      List<Key> keys = new ArrayList<>();
      for (Replaced value : values) {
        keys.add(value.key);
      }
      return keys;
    }

    private void time(Life keeper) {
      if (timed != null) {
        timed.noteCallsIn(null);
      }
      timed = keeper;
      if (keeper != null) {
        keeper.noteCallsIn(new RunningCalls(clock));
      }
    }

    /** The reaper polls it with this. */
    @Override
    public void run() {
      List<Life> released = new ArrayList<>();
      try (var _ = KeepGraph.LOCK.hold()) {
        boolean hasMore = false;
        RunningCalls running = timed == null ? null : timed.extras.runningCalls;
        if (running != null) {
          for (Deque<Replaced> values : earlier.values()) {
            hasMore |= expire(values, running, released);
          }
        }
        if (!hasMore) {
          Reaper.stopPolling(this);
        }
      }
      GarbageInbox.destroy(released);
    }

    /** Returns whether more will be due soon. */
    private boolean expire(Deque<Replaced> values, RunningCalls running, List<Life> released) {
      int calls = timed.calls();
      long unnoted = running.unnotedUntil(calls);
      long[] starts = running.starts();
      List<Replaced> staying = new ArrayList<>();
      boolean hasMore = false;
      // Each call may be a setter that has yet to note its value.
      for (int excess = values.size() - NEWEST - calls; excess > 0 && !hasMore; excess--) {
        Replaced value = values.remove();
        hasMore = System.nanoTime() - value.nanos < GRACE_NANOS;
        if (hasMore || value.since <= unnoted || value.wasThereFor(starts)) {
          staying.add(value);
        } else {
          release(keeps.put(value.key, null), released);
        }
      }
      staying.reversed().forEach(values::addFirst);
      return hasMore;
    }
  }
}
