package org.cxxtract;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/**
 * A {@code std::future} or {@code std::shared_future}. The first gives its value only once, and
 * neither can be cancelled. Threads that share this object may call the methods of {@link Future}.
 *
 * @param <V> the type of the result
 */
public interface CppFuture<V> extends Future<V>, CppObject {
  /** Returns whether there is a result to wait for, which nobody has taken yet. */
  boolean valid();

  /** Waits, deaf to interrupts, and returns whether the task is done or deferred. */
  boolean awaitResult(long nanoseconds);

  /** Waits for the task, and throws what it threw. The result stays where it is. */
  void throwIfFailed();

  /** Takes the result. The binding implements it. */
  V result$();

  @Override
  default boolean cancel(boolean mayInterruptIfRunning) {
    return false;
  }

  @Override
  default boolean isCancelled() {
    return false;
  }

  @Override
  default boolean isDone() {
    return isDoneWithin(0);
  }

  @Override
  default State state() {
    if (!isDone()) {
      return State.RUNNING;
    }
    return failure() == null ? State.SUCCESS : State.FAILED;
  }

  @Override
  default Throwable exceptionNow() {
    Throwable failure = isDone() ? failure() : null;
    if (failure == null) {
      throw new IllegalStateException("the task has not failed");
    }
    return failure;
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalStateException if the result has been taken already
   */
  @Override
  default V get() throws InterruptedException, ExecutionException {
    await(Long.MAX_VALUE);
    return take();
  }

  @Override
  default V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!await(unit.toNanos(timeout))) {
      throw new TimeoutException();
    }
    return take();
  }

  /** Waits in slices, since C++ does not notice an interrupt. */
  private boolean await(long nanoseconds) throws InterruptedException {
    long slice = TimeUnit.MILLISECONDS.toNanos(10);
    long start = System.nanoTime();
    long left = Math.max(0, nanoseconds);
    while (!isDoneWithin(Math.min(left, slice))) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      left = Math.max(0, nanoseconds) - (System.nanoTime() - start);
      if (left <= 0) {
        return false;
      }
      // Lets other virtual threads run, one of which may be the one to give the result.
      LockSupport.parkNanos(1);
    }
    return true;
  }

  private boolean isDoneWithin(long nanoseconds) {
    synchronized (this) {
      return !valid() || awaitResult(nanoseconds);
    }
  }

  private RuntimeException failure() {
    synchronized (this) {
      try {
        throwIfFailed();
        return null;
      } catch (RuntimeException failure) {
        return failure;
      }
    }
  }

  private V take() throws ExecutionException {
    synchronized (this) {
      if (!valid()) {
        throw new IllegalStateException(
            "this future has no result: a std::future gives it only once, unless you share() it");
      }
      RuntimeException failure = failure();
      if (failure != null) {
        throw new ExecutionException(failure);
      }
      return result$();
    }
  }
}
