package org.cxxtract.internal.life;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.cxxtract.internal.Traces;

/** The daemon that hears from the collector, and that cleans up after threads that have ended. */
public final class Reaper implements Runnable {
  static final ReferenceQueue<Handle> QUEUE = new ReferenceQueue<>();

  /** What is run at each sweep, for events that C++ cannot report. */
  public static final Set<Runnable> POLLED = ConcurrentHashMap.newKeySet();

  private static final long SWEEP_MILLIS = 200;
  private static final int BATCH = 4096;
  private static final Queue<ThreadState> THREADS = new ConcurrentLinkedQueue<>();

  static {
    Thread thread = new Thread(null, new Reaper(), "cxxtract reaper", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.start();
  }

  private Reaper() {}

  static void watch(ThreadState thread) {
    THREADS.add(thread);
  }

  /** Has a life destroyed once its handle is unreachable. No lock may be held. */
  public static void track(Life life, ThreadState thread) {
    if (thread.registry.add(life)) {
      MemoryPressure.check(thread);
    }
  }

  /** Lists every tracked life that is not destroyed. */
  static List<Life> remaining() {
    List<Life> lives = new ArrayList<>();
    for (ThreadState thread : THREADS) {
      lives.addAll(thread.registry.remaining());
    }
    return lives;
  }

  /** Closes a life if it is tracked and its handle is gone, and returns whether that is news. */
  static boolean condemn(Life life) {
    if (life.serial == 0 || life.isDestroyed() || !life.refersTo(null)) {
      return false;
    }
    life.closeAsGarbage();
    return true;
  }

  @Override
  public void run() {
    long nextSweep = 0;
    while (true) {
      try {
        reap(QUEUE.remove(SWEEP_MILLIS));
        if (System.nanoTime() - nextSweep > 0) {
          inheritFromEndedThreads();
          BorrowedKeepers.poll();
          for (Runnable poll : POLLED) {
            poll.run();
          }
          nextSweep = System.nanoTime() + SWEEP_MILLIS * 1_000_000;
        }
      } catch (InterruptedException | RuntimeException | OutOfMemoryError failure) {
        Traces.uncaught(failure);
      }
    }
  }

  private static void reap(Reference<?> first) {
    List<Life> garbage = new ArrayList<>();
    Reference<?> next = first;
    while (next != null) {
      if (next instanceof Life life && condemn(life) && !GarbageInbox.forward(life)) {
        garbage.add(life);
      }
      next = garbage.size() < BATCH ? QUEUE.poll() : null;
    }
    Destruction.attemptAll(garbage);
  }

  private static void inheritFromEndedThreads() {
    Registry own = ThreadState.current().registry;
    for (Iterator<ThreadState> threads = THREADS.iterator(); threads.hasNext(); ) {
      ThreadState thread = threads.next();
      if (!thread.thread.isAlive()) {
        Destruction.attemptAll(GarbageInbox.take(thread));
        for (Life life : thread.registry.remaining()) {
          own.add(life);
        }
        threads.remove();
        thread.end();
      }
    }
  }

  /**
   * Keeps one thread's lives reachable until they are destroyed, so that the collector reports
   * them. Only that thread changes it; lives that others destroy are swept out later.
   */
  static final class Registry {
    private static final int MIN_CAPACITY = 16;

    private Life[] lives = new Life[MIN_CAPACITY];
    private int size;
    private int highWater;
    private int survivors;
    private long serial;

    /**
     * Adds a life, and returns whether there are now more than at any time since the last sweep.
     */
    boolean add(Life life) {
      if (size == lives.length) {
        sweep();
      }
      if (life.serial == 0) {
        life.serial = ++serial;
      }
      lives[size++] = life;
      if (size <= highWater) {
        return false;
      }
      highWater = size;
      return true;
    }

    /** Forgets the newest lives if they are destroyed, as objects mostly close in reverse order. */
    void pop() {
      while (size > 0 && lives[size - 1].isDestroyed()) {
        lives[--size] = null;
      }
    }

    void sweep() {
      List<Life> remaining = remaining();
      size = remaining.size();
      highWater = size;
      survivors = size;
      lives = remaining.toArray(new Life[Math.max(MIN_CAPACITY, size * 2)]);
    }

    /** Lists the lives that are not destroyed. From another thread it may miss the newest. */
    List<Life> remaining() {
      List<Life> remaining = new ArrayList<>();
      for (Life life : lives) {
        if (life != null && !life.isDestroyed()) {
          remaining.add(life);
        }
      }
      return remaining;
    }

    /** Returns how many lives the last sweep left. */
    int survivors() {
      return survivors;
    }

    void clear() {
      size = 0;
      lives = new Life[0];
    }
  }
}
