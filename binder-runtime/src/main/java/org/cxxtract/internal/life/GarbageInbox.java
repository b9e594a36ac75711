package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.Latch;
import org.cxxtract.internal.life.threads.Pause;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.process.OtherThreads;

/**
 * Takes garbage to the thread that used it last, which destroys it at its next call. If that does
 * not come, the reaper stands in for the thread, whose calls wait meanwhile.
 */
public final class GarbageInbox {
  private static final int BUCKETS = 1024;
  private static final long PATIENCE_NANOS = 500_000_000;

  /** Until a thread has had mail, compiled code does not look for any. */
  private static final Latch HAS_POSTED = new Latch();

  // Calls read both without a lock. A stale value only puts destruction off until a later call.
  private static final int[] WAITING_BY_ID = new int[BUCKETS];
  private static int waiting;

  private static final Set<ThreadState> ADDRESSEES = new HashSet<>();
  private static final Lock LOCK = new Lock();

  private GarbageInbox() {}

  /** Destroys the garbage that waits for this thread. Every call does this first. */
  public static void poll() {
    if (HAS_POSTED.isSet()
        && waiting != 0
        && WAITING_BY_ID[bucket(Thread.currentThread().threadId())] != 0) {
      open(ThreadState.current());
    }
  }

  /** Returns false if the life is for the caller to destroy. */
  static boolean forward(Life life) {
    ThreadState user = life.user;
    Pause standIn = user.standIn;
    if (life.is(Life.State.BLOCK) || (standIn != null && standIn.isMine())) {
      return false;
    }
    if (user.isCurrent() ? mayDestroyHere(life) : user.hasEnded()) {
      return false;
    }
    post(life, user);
    Reaper.INSTANCE.wake();
    return true;
  }

  /**
   * The library may hold a lock during a callback. But a thread that never leaves its event loop
   * has no other place, so when memory is short, what callbacks made is destroyed in one, as in
   * C++.
   */
  private static boolean mayDestroyHere(Life life) {
    ThreadState thread = life.user;
    return !thread.isInCallback() || (thread.isReaping && life.wasMadeInCallback());
  }

  static void open(ThreadState thread) {
    // While it waits for one stand-in, the thread looks idle to the next.
    for (Pause awaited = null, next; (next = thread.standIn) != null && next != awaited; ) {
      awaited = next;
      awaited.await();
    }
    if (thread.mail != null && !thread.isReaping && (!thread.isInCallback() || thread.isPressed)) {
      thread.isPressed = false;
      thread.isReaping = true;
      try {
        destroy(take(thread, false));
      } finally {
        thread.isReaping = false;
      }
    }
  }

  /** Destroys lives that are idle, or sends them on to their threads. */
  static void destroy(List<Life> lives) {
    List<Life> here = new ArrayList<>(lives.size());
    for (Life life : lives) {
      if (life.isIdle() && !forward(life)) {
        here.add(life);
      }
    }
    Destruction.attemptAll(here);
  }

  static boolean isEmpty() {
    try (var _ = LOCK.hold()) {
      return waiting == 0;
    }
  }

  /** Destroys what waits for threads that have ended or are idle. Only the reaper calls this. */
  static void relieve(boolean isUrgent) {
    for (ThreadState thread : addressees()) {
      if (thread.isCurrent() || thread.hasEnded()) {
        destroy(take(thread, false));
      } else if (isUrgent || System.nanoTime() - thread.mailSince > PATIENCE_NANOS) {
        standInFor(thread, isUrgent);
      }
    }
  }

  /** While a thread has mail, each call that it begins sees the pause. */
  private static void standInFor(ThreadState thread, boolean isUrgent) {
    Pause pause = new Pause();
    thread.standIn = pause;
    try {
      if (thread.mail != null && isBetweenCalls(thread)) {
        destroy(take(thread, true));
        closeIfEmpty(thread);
      } else {
        thread.mailSince = System.nanoTime();
        if (isUrgent) {
          thread.isPressed = true;
        }
      }
    } finally {
      thread.standIn = null;
      pause.end();
    }
  }

  private static boolean isBetweenCalls(ThreadState state) {
    Thread thread = state.get();
    if (thread == null) {
      return true;
    }
    Thread.State doing = thread.getState();
    if (state.isInCallback() || state.isReaping) {
      return false;
    }
    // This stops only the one thread, and spares every call from noting that it has begun.
    return doing == Thread.State.WAITING
        || doing == Thread.State.TIMED_WAITING
        || (!isInCall(thread.getStackTrace()) && !state.isInCallback());
  }

  private static boolean isInCall(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      String name = frame.getClassName();
      if (name.contains(OtherThreads.MARKER) || name.startsWith("org.cxxtract.internal.")) {
        return true;
      }
    }
    // A thread with no Java frames is one of C++'s, and is running the library's code.
    return frames.length == 0;
  }

  private static List<ThreadState> addressees() {
    try (var _ = LOCK.hold()) {
      return new ArrayList<>(ADDRESSEES);
    }
  }

  private static void post(Life life, ThreadState thread) {
    HAS_POSTED.set();
    try (var _ = LOCK.hold()) {
      if (thread.mail == null) {
        thread.mailSince = System.nanoTime();
        thread.mail = new ArrayList<>(2);
        ADDRESSEES.add(thread);
        count(thread, 1);
      }
      thread.mail.add(life);
    }
  }

  private static List<Life> take(ThreadState thread, boolean staysOpen) {
    try (var _ = LOCK.hold()) {
      List<Life> mail = thread.mail;
      if (mail == null) {
        return List.of();
      }
      thread.mail = new ArrayList<>(0);
      if (!staysOpen) {
        closeIfEmpty(thread);
      }
      return mail;
    }
  }

  private static void closeIfEmpty(ThreadState thread) {
    try (var _ = LOCK.hold()) {
      if (thread.mail != null && thread.mail.isEmpty()) {
        thread.mail = null;
        ADDRESSEES.remove(thread);
        count(thread, -1);
      }
    }
  }

  private static void count(ThreadState thread, int change) {
    WAITING_BY_ID[bucket(thread.id)] += change;
    waiting += change;
  }

  private static int bucket(long id) {
    return (int) id & (BUCKETS - 1);
  }
}
