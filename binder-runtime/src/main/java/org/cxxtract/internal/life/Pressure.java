package org.cxxtract.internal.life;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.cxxtract.internal.memory.Heap;

/**
 * Forces a collection when the process has grown much. The collector cannot see the memory behind a
 * wrapper, and nor does the size of a C++ object tell it, so the measure is the resident set.
 */
final class Pressure {
  private static final long MIN_GROWTH = 192L << 20;
  private static final long INTERVAL_NANOS = 2_000_000;
  private static final long PAGE_SIZE = 4096;
  private static final ReentrantLock COLLECTING = new ReentrantLock();

  private static volatile long nextCheck = System.nanoTime() + 10 * INTERVAL_NANOS;
  private static volatile int collections;

  /** The size from which growth is counted. Guarded by the lock. */
  private static long floor;

  private static long heapShrinkage;

  private Pressure() {}

  /** Called as a thread's objects pile up. It makes that thread wait while there are too many. */
  static void check(ThreadState thread) {
    if (thread.isReaping) {
      return;
    }
    if (System.nanoTime() - nextCheck > 0) {
      COLLECTING.lock();
      try {
        collectIfGrown();
        nextCheck = System.nanoTime() + INTERVAL_NANOS;
      } finally {
        COLLECTING.unlock();
      }
    }
    if (thread.collectionsSeen != collections) {
      thread.collectionsSeen = collections;
      cleanUp(thread);
    }
  }

  private static void collectIfGrown() {
    long resident = resident();
    if (floor == 0) {
      floor = resident;
    } else if (resident - floor > Math.max(MIN_GROWTH, floor / 2)) {
      floor = resident;
      long heap = Runtime.getRuntime().totalMemory();
      System.gc();
      heapShrinkage = Math.max(0, heap - Runtime.getRuntime().totalMemory()) / 2;
      collections = collections + 1;
    }
  }

  /** Destroys a thread's garbage without waiting to be told of it, and lowers the floor. */
  private static void cleanUp(ThreadState thread) {
    List<Life> garbage = new ArrayList<>();
    for (Life life : thread.registry.remaining()) {
      if (Reaper.condemn(life)) {
        garbage.add(life);
      }
    }
    Destruction.attemptAll(garbage);
    Mail.open(thread);
    thread.registry.sweep();
    Heap.trim();
    COLLECTING.lock();
    try {
      // What the Java heap gave back it will soon take again, which is no reason to collect.
      floor = Math.min(floor, resident() + heapShrinkage);
    } finally {
      COLLECTING.unlock();
    }
  }

  private static long resident() {
    try (InputStream statm = new FileInputStream("/proc/self/statm")) {
      String pages = new String(statm.readNBytes(128), StandardCharsets.US_ASCII);
      int start = pages.indexOf(' ') + 1;
      return Long.parseLong(pages, start, pages.indexOf(' ', start), 10) * PAGE_SIZE;
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot measure the memory of this process", failure);
    }
  }
}
