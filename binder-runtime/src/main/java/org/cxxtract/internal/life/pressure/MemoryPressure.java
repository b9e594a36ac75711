package org.cxxtract.internal.life.pressure;

import java.util.concurrent.atomic.AtomicLong;
import org.cxxtract.internal.life.threads.Gate;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.platform.Platform;

/**
 * Forces a collection when native memory has grown much, or the process has very many objects. The
 * collector sees neither the memory behind a wrapper nor that the binder's records can go.
 *
 * <p>Whichever thread is making objects when a measurement is due takes it, and collects if need
 * be. The others go on, and wait only if they make garbage faster than it is destroyed.
 */
public final class MemoryPressure {
  /** The objects of all threads. */
  public interface Objects {
    /** Counts those that are not destroyed, and not known to be garbage. */
    long countOpen();

    long countThreads();

    /** Returns a number that grows whenever garbage is destroyed. */
    long countCollected();

    /** Destroys what a collection has just found, as far as that can be done now. */
    void destroyGarbage();
  }

  /** Garbage may fill an eighth of the Java heap, at about 512 bytes for an object that keeps. */
  private static final long MAX_GARBAGE = Math.max(1024, Runtime.getRuntime().maxMemory() / 4096);

  /** Tracked objects outlive young collections once they are this many, and then pile up. */
  private static final long MIN_CROWD = Math.min(200_000, MAX_GARBAGE);

  /** A collection costs about as much for a waiting thread as for so many objects. */
  private static final long OBJECTS_PER_THREAD = 8;

  private static final long BYTES_PER_OBJECT = 256;
  private static final long INTERVAL_NANOS = 4_000_000;
  private static final long STUCK_MILLIS = 2000;

  /** Threads share one count, so each adds to it for only one object in so many. */
  private static final int SAMPLE = 16;

  private final Objects objects;
  private final Lock lock = new Lock();
  private final AtomicLong nextMeasurement = new AtomicLong(System.nanoTime() + INTERVAL_NANOS);
  private final AtomicLong untilCensus = new AtomicLong(MIN_CROWD);

  /** How many objects there may be. */
  private volatile long crowd = MIN_CROWD;

  /** It advances as each forced collection begins and ends, so it is odd during one. */
  private volatile int phase;

  private volatile Gate running;
  private volatile boolean isOverrun;
  private volatile long collectedBefore;

  public MemoryPressure(Objects objects) {
    this.objects = objects;
  }

  /** Counts the forced collections that have begun. */
  public int collections() {
    return (phase + 1) / 2;
  }

  public boolean isCollecting() {
    return phase % 2 != 0;
  }

  /**
   * Follows each object that adds to a thread's pile. No lock may be held.
   *
   * @param ticket a number that differs from one such object to the next
   */
  public void noteObject(long ticket) {
    if (isOverrun) {
      await(running);
    }
    int seen = phase;
    if ((ticket % SAMPLE == 0 && isCrowded(seen)) || hasGrown(seen)) {
      collect(seen);
    }
  }

  private boolean isCrowded(int seen) {
    if (untilCensus.addAndGet(-SAMPLE) >= 0 || untilCensus.getAndSet(crowd / 4) >= 0) {
      return false;
    }
    long most = Math.max(crowd, Math.min(MAX_GARBAGE, OBJECTS_PER_THREAD * objects.countThreads()));
    long room = (seen % 2 == 0 ? most : most + most / 2) - objects.countOpen();
    untilCensus.accumulateAndGet(room, Math::max);
    return room < 0;
  }

  private boolean hasGrown(int seen) {
    long now = System.nanoTime();
    long due = nextMeasurement.get();
    if (now - due < 0 || !nextMeasurement.compareAndSet(due, now + INTERVAL_NANOS)) {
      return false;
    }
    // If the last collection found no garbage, native memory rises and falls for other reasons.
    long collected = objects.countCollected();
    boolean hasGarbage = collected != collectedBefore;
    double share = NativeGrowth.shareOfBudget(hasGarbage || seen == 0, hasGarbage);
    if (share > 1 && seen % 2 == 0 && objects.countOpen() <= 1) {
      // All but the newest object have been closed.
      NativeGrowth.restart();
      return false;
    }
    return share > (seen % 2 == 0 ? 1 : 0.5);
  }

  private void collect(int seen) {
    Gate collection = new Gate();
    try (var _ = lock.hold()) {
      // What was measured in an earlier phase is out of date.
      if (seen != phase) {
        return;
      }
      if (isCollecting()) {
        isOverrun = true;
        return;
      }
      NativeGrowth.restart();
      running = collection;
      phase = seen + 1;
    }
    try {
      collectedBefore = objects.countCollected();
      ForcedCollection.run();
      long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      objects.destroyGarbage();
      Platform.SYSTEM.trimHeap();
      NativeGrowth.settle();
      // A collection costs in proportion to the rest of the heap, so a large heap waits for more.
      long others = heap / BYTES_PER_OBJECT - (objects.countCollected() - collectedBefore);
      long open = objects.countOpen();
      crowd = Math.max(Math.max(MIN_CROWD, 2 * open), Math.min(others, MAX_GARBAGE));
      untilCensus.set(crowd - open);
    } finally {
      try (var _ = lock.hold()) {
        phase = seen + 2;
        isOverrun = false;
      }
      collection.open();
    }
  }

  /**
   * Waits for as long as garbage is being destroyed. A destructor may be waiting for this thread.
   */
  public void await(Gate done) {
    long collected;
    do {
      collected = objects.countCollected();
    } while (!done.await(STUCK_MILLIS) && objects.countCollected() != collected);
  }
}
