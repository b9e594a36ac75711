package org.cxxtract.internal.callback;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Reaper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Lock;

/** What one callee has returned by pointer or reference. It lasts as long as the callee. */
final class ReturnedValues {
  /** A worker may hand a result on as it ends, so this many outlast their threads. */
  private static final int MOST_ORPHANS = 64;

  /** Equal values share their memory, so that a method that repeats itself piles nothing up. */
  private final Map<List<Object>, Object> values = new HashMap<>();

  private final List<Runnable> deletions = new ArrayList<>();

  /** Nothing is made or destroyed under it, as that may wait for the reaper. */
  private final Lock lock = new Lock();

  private final AtomicReference<Handle> keeper = new AtomicReference<>();

  /** The thread of each slot that holds a latest result, oldest first. */
  private final Map<String, WeakReference<Thread>> threads = new LinkedHashMap<>();

  private final Runnable sweeper = this::sweep;
  private int sweepAt = 2 * MOST_ORPHANS;

  /** Returns what was held for equal text before, or else holds this. */
  Object text(Object method, Object value, Supplier<Object> hold) {
    List<Object> key = keyOf(method, value);
    Object known = share(key, null);
    return known != null ? known : share(key, hold.get());
  }

  /** Returns the address of the C++ value that was made of an equal one, or else makes one. */
  long stored(Object method, Object value, LongSupplier make, LongConsumer delete) {
    List<Object> key = keyOf(method, value);
    if (share(key, null) instanceof Long known) {
      return known;
    }
    long address = make.getAsLong();
    try (var _ = lock.hold()) {
      deletions.add(() -> delete.accept(address));
    }
    return (Long) share(key, address);
  }

  /** Returns the value of a key, which becomes the one given if it has none. */
  private Object share(List<Object> key, Object made) {
    try (var _ = lock.hold()) {
      return values.computeIfAbsent(key, unused -> made);
    }
  }

  private static List<Object> keyOf(Object method, Object value) {
    Object key = value instanceof byte[] bytes ? ByteBuffer.wrap(bytes.clone()) : value;
    return key == null ? List.of(method) : List.of(method, key);
  }

  /**
   * Keeps an object that Java owns for good. Of what only borrows, and of the binder's own copies,
   * it keeps the latest for each thread and method.
   */
  void keep(Object held, boolean isCopy, String method) {
    if (!(held instanceof Handle handle)) {
      return;
    }
    if (keeper.get() == null) {
      keeper.compareAndSet(null, Slabs.allocate(0));
    }
    boolean isJavas = handle.isOwned$() || Ownership.isWholeValue(handle);
    String slot = isJavas && !isCopy ? null : method + Thread.currentThread().threadId();
    KeepGraph.keep(handle, keeper.get(), slot);
    if (slot != null && noteThread(slot)) {
      sweep();
    }
  }

  /** Returns whether a sweep is due. */
  private boolean noteThread(String slot) {
    try (var _ = lock.hold()) {
      threads.computeIfAbsent(slot, unused -> new WeakReference<>(Thread.currentThread()));
      return threads.size() >= sweepAt;
    }
  }

  /** Lets go of what was kept for threads that have ended. */
  private void sweep() {
    for (String slot : takeOrphans()) {
      KeepGraph.keep(null, keeper.get(), slot);
    }
  }

  private List<String> takeOrphans() {
    try (var _ = lock.hold()) {
      List<String> orphans = new ArrayList<>();
      threads.forEach(
          (slot, known) -> {
            Thread thread = known.get();
            if (thread == null || !thread.isAlive()) {
              orphans.add(slot);
            }
          });
      List<String> oldest = orphans.subList(0, Math.max(0, orphans.size() - MOST_ORPHANS));
      oldest.forEach(threads::remove);
      sweepAt = 2 * Math.max(MOST_ORPHANS, threads.size());
      // After a burst of threads, no further call may come.
      if (threads.size() > MOST_ORPHANS) {
        Reaper.startPolling(sweeper);
      } else {
        Reaper.stopPolling(sweeper);
      }
      return oldest;
    }
  }

  void free() {
    List<Runnable> due;
    try (var _ = lock.hold()) {
      due = List.copyOf(deletions);
      deletions.clear();
      values.clear();
      threads.clear();
    }
    due.forEach(Runnable::run);
    Handle last = keeper.getAndSet(null);
    if (last != null) {
      Closing.dispose(last);
    }
  }
}
