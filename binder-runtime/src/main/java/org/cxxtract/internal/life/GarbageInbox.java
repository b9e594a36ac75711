package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.List;

/** Takes garbage to the thread that used it last, which destroys it at its next call. */
public final class GarbageInbox {
  private static final int BUCKETS = 1024;

  // Calls read both without a lock. A stale value only puts destruction off until a later call.
  private static final int[] WAITING_BY_ID = new int[BUCKETS];
  private static int waiting;

  private GarbageInbox() {}

  /** Destroys the garbage that waits for this thread. Every call does this first. */
  public static void poll() {
    if (waiting != 0 && WAITING_BY_ID[bucket(Thread.currentThread())] != 0) {
      open(ThreadState.current());
    }
  }

  /** Returns false if the life is for the caller to destroy, as its thread is this one or ended. */
  static boolean forward(Life life) {
    ThreadState user = life.user;
    if (life.is(Life.State.BLOCK) || !user.thread.isAlive()) {
      return false;
    }
    if (user.thread == Thread.currentThread() && !user.isInCallback()) {
      return false;
    }
    user.mailbox.add(life);
    mark(user, true);
    // The reaper may have emptied the mailbox for the last time just before.
    return user.thread.isAlive() || !user.mailbox.remove(life);
  }

  static void open(ThreadState thread) {
    if (!thread.isInCallback() && !thread.isReaping) {
      thread.isReaping = true;
      try {
        Destruction.attemptAll(take(thread));
      } finally {
        thread.isReaping = false;
      }
    }
  }

  static List<Life> take(ThreadState thread) {
    mark(thread, false);
    List<Life> garbage = new ArrayList<>();
    for (Life life = thread.mailbox.poll(); life != null; life = thread.mailbox.poll()) {
      garbage.add(life);
    }
    return garbage;
  }

  private static synchronized void mark(ThreadState thread, boolean hasMail) {
    if (thread.hasMail != hasMail) {
      thread.hasMail = hasMail;
      int change = hasMail ? 1 : -1;
      WAITING_BY_ID[bucket(thread.thread)] += change;
      waiting += change;
    }
  }

  private static int bucket(Thread thread) {
    return (int) thread.threadId() & (BUCKETS - 1);
  }
}
