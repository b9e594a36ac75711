package org.cxxtract.internal.life.threads;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Opens once, for all that wait. In a {@code CountDownLatch} each thread wakes the next, and each
 * wait that times out walks the queue, which is too slow for many thousands of virtual threads.
 */
public final class Gate {
  private final Queue<Thread> waiting = new ConcurrentLinkedQueue<>();
  private volatile boolean isOpen;

  public boolean isOpen() {
    return isOpen;
  }

  public void open() {
    isOpen = true;
    for (Thread thread = waiting.poll(); thread != null; thread = waiting.poll()) {
      LockSupport.unpark(thread);
    }
  }

  /** Returns whether it opened in time. An interrupt stays for the program to find. */
  public boolean await(long millis) {
    long deadline = System.nanoTime() + millis * 1_000_000;
    boolean isInterrupted = false;
    waiting.add(Thread.currentThread());
    while (!isOpen && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(deadline - System.nanoTime());
      isInterrupted |= Thread.interrupted();
    }
    if (isInterrupted) {
      Thread.currentThread().interrupt();
    }
    return isOpen;
  }
}
