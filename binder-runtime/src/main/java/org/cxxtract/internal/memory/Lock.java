package org.cxxtract.internal.memory;

import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A reentrant lock for what callbacks share with virtual threads.
 *
 * <p>Every carrier may be in C++, waiting for a callback on another thread. That must never wait in
 * turn for a virtual thread that has no carrier, as it would if that one held a monitor or were
 * next in line for it. So this lock has no line, and a virtual thread stays mounted while it waits.
 */
public final class Lock implements AutoCloseable {
  private static final int SPINS = 100;
  private static final long NAP_MICROS = 20;

  /** After so many, the holder may itself be waiting for this carrier. */
  private static final int NAPS_ON_CARRIER = 2000;

  private final ReentrantLock lock = new ReentrantLock();

  /** Takes it until {@link #close}. */
  public Lock hold() {
    if (!lock.tryLock()) {
      await();
    }
    return this;
  }

  /** The same if it is free. */
  public boolean tryToHold() {
    return lock.tryLock();
  }

  private void await() {
    for (long tries = 0; !lock.tryLock(); tries++) {
      backOff(tries);
    }
  }

  /** Waits a little, and longer after many tries. A holder of a lock must wait in no other way. */
  public static void backOff(long tries) {
    if (tries < SPINS) {
      Thread.onSpinWait();
    } else if (tries < SPINS + NAPS_ON_CARRIER) {
      CLibrary.nap(NAP_MICROS, tries);
    } else {
      LockSupport.parkNanos(50 * NAP_MICROS * 1000);
    }
  }

  @Override
  public void close() {
    lock.unlock();
  }
}
