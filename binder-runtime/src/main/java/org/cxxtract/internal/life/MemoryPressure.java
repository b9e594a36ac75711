package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.cxxtract.internal.platform.Platform;

/**
 * Forces a collection when the process has grown much, or a thread has very many objects. The
 * collector cannot see the memory behind a wrapper, and nor does the size of a C++ object tell it,
 * so the measure is the resident set.
 */
final class MemoryPressure {
  /** Garbage may fill an eighth of the Java heap, at about 512 bytes for an object that keeps. */
  private static final long MAX_GARBAGE = Runtime.getRuntime().maxMemory() / 4096;

  /** Tracked objects outlive young collections once they are this many, and then pile up. */
  static final long MIN_CROWD = Math.min(200_000, MAX_GARBAGE);

  private static final long BYTES_PER_LIFE = 256;
  private static final long MIN_GROWTH = 192L << 20;
  private static final long INTERVAL_NANOS = 4_000_000;

  private static final ReentrantLock COLLECTING = new ReentrantLock();

  private static volatile long nextCheck = System.nanoTime() + 10 * INTERVAL_NANOS;
  private static final AtomicInteger COLLECTIONS = new AtomicInteger();

  /** The size from which growth is counted. Guarded by the lock. */
  private static long floor;

  private static long heapShrinkage;
  private static volatile long liveHeap;

  private MemoryPressure() {}

  static int collections() {
    return COLLECTIONS.get();
  }

  /** Called as a thread's objects pile up. It makes that thread wait while there are too many. */
  static void check(ThreadState thread) {
    if (thread.isReaping) {
      return;
    }
    boolean isCrowded = thread.registry.survivors() > thread.crowd;
    if (isCrowded || System.nanoTime() - nextCheck > 0) {
      COLLECTING.lock();
      try {
        // Another thread's collection serves as well as a new one.
        collectIfGrown(isCrowded && thread.collectionsSeen == collections());
        nextCheck = System.nanoTime() + INTERVAL_NANOS;
      } finally {
        COLLECTING.unlock();
      }
    }
    if (thread.collectionsSeen != collections()) {
      thread.collectionsSeen = collections();
      cleanUp(thread);
    }
  }

  private static void collectIfGrown(boolean anyway) {
    long resident = Platform.residentMemory();
    floor = floor == 0 ? resident : floor;
    if (anyway || resident - floor > Math.max(MIN_GROWTH, floor / 2)) {
      floor = resident;
      long heap = Runtime.getRuntime().totalMemory();
      System.gc();
      heapShrinkage = Math.max(0, heap - Runtime.getRuntime().totalMemory()) / 2;
      liveHeap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      COLLECTIONS.incrementAndGet();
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
    GarbageInbox.open(thread);
    thread.registry.sweep();
    // A collection costs in proportion to the rest of the heap, so a large heap waits for more.
    long others = Math.min(liveHeap / BYTES_PER_LIFE - garbage.size(), MAX_GARBAGE);
    thread.crowd = Math.max(MIN_CROWD, Math.max(2L * thread.registry.survivors(), others));
    Platform.trimHeap();
    COLLECTING.lock();
    try {
      // What the Java heap gave back it will soon take again, which is no reason to collect.
      floor = Math.min(floor, Platform.residentMemory() + heapShrinkage);
    } finally {
      COLLECTING.unlock();
    }
  }
}
