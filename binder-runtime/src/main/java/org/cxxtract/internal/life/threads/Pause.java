package org.cxxtract.internal.life.threads;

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
  private final Gate over = new Gate();
  private final long start = System.nanoTime();
  private volatile boolean hasHeldBack;

  /** Waits for its end, unless this thread holds it. */
  public void await() {
    int looksBlocked = 0;
    hasHeldBack = hasHeldBack || holdsBack();
    while (holdsBack() && !over.await(LOOK_MILLIS)) {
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

  public boolean hasHeldBack() {
    return hasHeldBack;
  }

  public boolean isMine() {
    return holder == Thread.currentThread();
  }

  public boolean isOver() {
    return over.isOpen();
  }

  public long nanos() {
    return System.nanoTime() - start;
  }

  public void end() {
    over.open();
  }
}
