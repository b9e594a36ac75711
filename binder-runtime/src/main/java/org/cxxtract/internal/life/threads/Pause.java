package org.cxxtract.internal.life.threads;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Holds back other threads' calls while the thread that made it runs destructors. A destructor may
 * need a lock that one of those threads has, so a pause that lasts too long ends by itself.
 */
public final class Pause {
  private static final long LONGEST_NANOS = 10_000_000_000L;
  private static final long LOOK_MILLIS = 10;

  /** A holder that waits in Java for so many looks is in a {@code free} function with a lock. */
  private static final int MOST_LOOKS_BLOCKED = 10;

  private final Thread holder = Thread.currentThread();
  private final CountDownLatch over = new CountDownLatch(1);
  private final long start = System.nanoTime();

  /**
   * Returns whether a wait for a latch ended in time. An interrupt stays for the caller's caller.
   */
  public static boolean await(CountDownLatch latch, long millis) {
    long deadline = System.nanoTime() + millis * 1_000_000;
    boolean isInterrupted = false;
    try {
      while (true) {
        try {
          return latch.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupt) {
          isInterrupted = true;
        }
      }
    } finally {
      if (isInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Waits for its end, unless this thread holds it. */
  public void await() {
    int looksBlocked = 0;
    while (holdsBack() && !await(over, LOOK_MILLIS)) {
      looksBlocked = holder.getState() == Thread.State.RUNNABLE ? 0 : looksBlocked + 1;
      if (looksBlocked >= MOST_LOOKS_BLOCKED || nanos() > LONGEST_NANOS) {
        end();
      }
    }
  }

  /** Returns whether this thread has to wait. */
  public boolean holdsBack() {
    return !isMine() && !isOver();
  }

  public boolean isMine() {
    return holder == Thread.currentThread();
  }

  public boolean isOver() {
    return over.getCount() == 0;
  }

  public long nanos() {
    return System.nanoTime() - start;
  }

  public void end() {
    over.countDown();
  }
}
