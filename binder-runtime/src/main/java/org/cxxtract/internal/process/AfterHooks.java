package org.cxxtract.internal.process;

import java.util.function.BooleanSupplier;

/**
 * Runs a task at exit, once the program's own shutdown hooks have ended. Those run in no order, so
 * this hook only has the JVM run it again in a later stage, which JNI can reach.
 */
public final class AfterHooks extends Thread {
  private final Runnable task;
  private final BooleanSupplier deferCurrentThread;
  private boolean isArmed;
  private volatile boolean isLate;

  /**
   * Makes one that is not armed.
   *
   * @param deferCurrentThread adds the calling thread to that stage as a {@link Runnable}, if it
   *     can
   */
  public AfterHooks(Runnable task, BooleanSupplier deferCurrentThread) {
    super(null, null, "cxxtract exit", 0, false);
    this.task = task;
    this.deferCurrentThread = deferCurrentThread;
    setContextClassLoader(null);
  }

  /** It works from another hook too. Callers of this and of {@link #disarm} exclude one another. */
  public void arm() {
    if (isArmed) {
      return;
    }
    isArmed = true;
    try {
      Runtime.getRuntime().addShutdownHook(this);
    } catch (IllegalStateException exiting) {
      isLate = true;
      start();
      await(this, 0);
    }
  }

  /** Removes the hook, which holds the class loader of this runtime. */
  public void disarm() {
    try {
      if (isArmed) {
        Runtime.getRuntime().removeShutdownHook(this);
        isArmed = false;
      }
    } catch (IllegalStateException exiting) {
      // It runs, and finds nothing to do.
    }
  }

  @Override
  public void run() {
    if (Thread.currentThread() != this || (!deferCurrentThread.getAsBoolean() && !isLate)) {
      task.run();
    }
  }

  /** Joins a thread in spite of interrupts. A limit of 0 is none. */
  public static void await(Thread thread, long limitMillis) {
    boolean wasInterrupted = false;
    while (true) {
      try {
        thread.join(limitMillis);
        break;
      } catch (InterruptedException interrupt) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
