package org.cxxtract.internal.life.threads;

import java.util.HashMap;
import java.util.Map;
import org.cxxtract.internal.memory.Lock;

/** When each call that is in progress on one object began, on some clock. */
public final class RunningCalls {
  private final Lock lock = new Lock();

  /** Of a thread's calls, from the innermost outwards. */
  private record Call(long start, Call outer) {}

  private final Map<Long, Call> byThread = new HashMap<>();
  private final long since;
  private int count;

  /** Takes the present time, before which calls were not noted. */
  public RunningCalls(long since) {
    this.since = since;
  }

  public void enter(long now) {
    try (var _ = lock.hold()) {
      Long thread = Thread.currentThread().threadId();
      byThread.put(thread, new Call(now, byThread.get(thread)));
      count++;
    }
  }

  public void exit() {
    try (var _ = lock.hold()) {
      Long thread = Thread.currentThread().threadId();
      Call call = byThread.remove(thread);
      if (call != null) {
        count--;
        if (call.outer != null) {
          byThread.put(thread, call.outer);
        }
      }
    }
  }

  /** Returns the time up to which any of so many calls may have begun unnoted, or -1. */
  public long unnotedUntil(int calls) {
    try (var _ = lock.hold()) {
      return calls > count ? since : -1;
    }
  }

  /** Lists the times at which the noted calls began. */
  public long[] starts() {
    try (var _ = lock.hold()) {
      long[] starts = new long[count];
      int next = 0;
      for (Call innermost : byThread.values()) {
        for (Call call = innermost; call != null; call = call.outer) {
          starts[next++] = call.start;
        }
      }
      return starts;
    }
  }
}
