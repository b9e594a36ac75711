package org.cxxtract.internal.life.pressure;

import java.util.concurrent.atomic.AtomicBoolean;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.platform.Platform;
import org.cxxtract.internal.platform.spi.Usage;

/**
 * How far native memory has grown since the last forced collection. That memory is what the
 * allocator has given out, and whatever is resident beyond all that it and the Java heap could
 * account for, such as a library's own mappings.
 */
final class NativeGrowth {
  private static final long MIB = 1 << 20;
  private static final Lock LOCK = new Lock();

  // A small Java heap is quick to collect, so a program that makes garbage may get less.
  private static final long LOW_BUDGET = 64 * MIB;
  private static final long HIGH_BUDGET = 192 * MIB;

  /** The allocator is not asked again just for less growth than this, nor at all at first. */
  private static final long MIN_STEP = 8 * MIB;

  /** It walks its free lists to answer, so it gets at most this part of the time. */
  private static final int DUTY = 50;

  private static final long LONGEST_REST_NANOS = 5_000_000_000L;

  /** A heap that has shrunk gives its pages back a little later. */
  private static final long UNCOMMIT_NANOS = 2_000_000_000L;

  private record Answer(Usage usage, long resident, long nextDue) {}

  private static final long FIRST_RESIDENT = Platform.SYSTEM.residentMemory();
  private static final AtomicBoolean IS_ASKING = new AtomicBoolean();
  private static volatile Answer answer;
  private static volatile long limit;

  // Guarded by the class, which is never locked while the system is asked.
  private static long floor = -1;
  private static long latest;
  private static long javaHeap;
  private static long javaHeapSeen;

  private NativeGrowth() {}

  /**
   * Measures, and returns the growth as a share of what is allowed.
   *
   * @param followsFall whether to count from here on if memory has fallen
   * @param hasGarbage whether a collection is likely to find some
   */
  static double shareOfBudget(boolean followsFall, boolean hasGarbage) {
    long resident = Platform.SYSTEM.residentMemory();
    if (isDue(resident)) {
      askAllocator(resident);
    }
    return answer == null ? 0 : share(resident, followsFall, hasGarbage);
  }

  /** Counts from the latest measurement, as a collection begins. */
  static void restart() {
    try (var _ = LOCK.hold()) {
      floor = floor < 0 ? floor : latest;
    }
  }

  /** Counts from what a collection has left. A container's limit may have changed, too. */
  static void settle() {
    long resident = Platform.SYSTEM.residentMemory();
    limit = Platform.SYSTEM.memoryLimit();
    askAllocator(resident);
    if (answer != null) {
      share(resident, true, false);
    }
  }

  private static boolean isDue(long resident) {
    Answer last = answer;
    if (last == null) {
      return resident == 0 || resident - FIRST_RESIDENT > MIN_STEP;
    }
    return System.nanoTime() - last.nextDue > 0
        || resident - last.resident > Math.max(MIN_STEP, last.usage.held() / 16);
  }

  private static void askAllocator(long resident) {
    if (!IS_ASKING.compareAndSet(false, true)) {
      return;
    }
    try {
      if (answer == null) {
        limit = Platform.SYSTEM.memoryLimit();
        // The first answer is slow for other reasons.
        Platform.SYSTEM.heapUsage();
      }
      long start = System.nanoTime();
      Usage usage = Platform.SYSTEM.heapUsage();
      long rest = Math.min(LONGEST_REST_NANOS, DUTY * (System.nanoTime() - start));
      answer = new Answer(usage, resident, start + rest);
    } finally {
      IS_ASKING.set(false);
    }
  }

  private static double share(long resident, boolean followsFall, boolean hasGarbage) {
    try (var _ = LOCK.hold()) {
      Usage usage = answer.usage;
      long heap = javaHeap();
      latest = usage.inUse() + Math.max(0, resident - heap - usage.held());
      if (floor < 0) {
        floor = Math.max(0, latest - Math.max(0, resident - FIRST_RESIDENT));
      } else if (followsFall) {
        floor = Math.min(floor, latest);
      }
      long room = limit - (resident != 0 ? resident : latest + heap);
      long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      long least = hasGarbage ? Math.clamp(used / 4, LOW_BUDGET, HIGH_BUDGET) : HIGH_BUDGET;
      long budget = Math.min(Math.max(least, floor / 2), Math.max(room / 2, limit / 64));
      return (double) (latest - floor) / budget;
    }
  }

  private static long javaHeap() {
    long committed = Runtime.getRuntime().totalMemory();
    long now = System.nanoTime();
    if (committed >= javaHeap) {
      javaHeap = committed;
      javaHeapSeen = now;
    } else if (now - javaHeapSeen > UNCOMMIT_NANOS) {
      javaHeap = committed;
    }
    return javaHeap;
  }
}
