package org.cxxtract.internal.life;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.cxxtract.internal.life.heap.JavasMemory;
import org.cxxtract.internal.memory.Scratch;

/** What the binder has for each thread, virtual ones included. */
public final class ThreadState {
  private static final ThreadLocal<ThreadState> CURRENT = new ThreadLocal<>();

  /**
   * A shorter way to most threads' states, by their ids. The first thread to want a place has it.
   */
  private static final ThreadState[] BY_ID = new ThreadState[1024];

  /**
   * The number of threads that hold an exception, so that calls need look no further if it is 0.
   */
  private static final AtomicInteger HOLDING = new AtomicInteger();

  final Thread thread = Thread.currentThread();
  final Reaper.Registry registry = new Reaper.Registry();
  final Slabs slabs = new Slabs();

  /** Garbage that this thread used last. */
  final Queue<Life> mailbox = new ConcurrentLinkedQueue<>();

  /** Whether {@link GarbageInbox} counts this thread as one with garbage. Guarded by that class. */
  boolean hasMail;

  boolean isReaping;

  /** The last forced collection that this thread has cleaned up after. */
  int collectionsSeen = MemoryPressure.collections();

  /** How many objects it may have before it forces a collection. */
  long crowd = MemoryPressure.MIN_CROWD;

  private Scratch scratch;
  private Handle scratchBlock;
  private MemorySegment callState;
  private int callbackDepth;
  private Throwable held;

  private ThreadState() {}

  public static ThreadState current() {
    Thread thread = Thread.currentThread();
    ThreadState state = BY_ID[placeOf(thread)];
    return state != null && state.thread == thread ? state : find();
  }

  private static int placeOf(Thread thread) {
    return (int) thread.threadId() & (BY_ID.length - 1);
  }

  private static ThreadState find() {
    ThreadState known = CURRENT.get();
    ThreadState state = known != null ? known : start();
    if (BY_ID[placeOf(state.thread)] == null) {
      BY_ID[placeOf(state.thread)] = state;
    }
    return state;
  }

  private static ThreadState start() {
    ThreadState state = new ThreadState();
    CURRENT.set(state);
    Reaper.watch(state);
    return state;
  }

  /** Drops the memory of a thread that has ended, as its objects may refer to this for long. */
  void end() {
    if (BY_ID[placeOf(thread)] == this) {
      BY_ID[placeOf(thread)] = null;
    }
    registry.clear();
    slabs.drop();
    scratchBlock = null;
  }

  public static Scratch scratch() {
    ThreadState state = current();
    return state.scratch != null ? state.scratch : state.makeScratch();
  }

  private Scratch makeScratch() {
    long size = thread.isVirtual() ? 2048 : 64 * 1024;
    Handle block = Slabs.block(size, this);
    // Making a block may destroy garbage, whose destructors may have come here first.
    if (scratch == null) {
      scratchBlock = block;
      scratch = new Scratch(scratchBlock.address, size, new JavasMemory());
    }
    return scratch;
  }

  /** Returns where the linker saves {@code errno} for this thread. */
  public static MemorySegment callState() {
    ThreadState state = current();
    if (state.callState == null) {
      state.callState = Arena.ofAuto().allocate(Linker.Option.captureStateLayout());
    }
    return state.callState;
  }

  /**
   * Notes that C++ has called Java: no garbage is destroyed here until the callback ends.
   *
   * @return an exception held from an earlier callback, which calls within this one must not throw
   */
  public Throwable beginCallback() {
    callbackDepth++;
    return hold(null);
  }

  /**
   * Ends a callback.
   *
   * @param thrown an exception for the enclosing native call to throw when it returns, or null
   */
  public void endCallback(Throwable thrown) {
    callbackDepth--;
    hold(thrown);
  }

  public boolean isInCallback() {
    return callbackDepth > 0;
  }

  /** Takes the exception that a callback left for this thread, or returns null. */
  public static Throwable takeHeld() {
    return HOLDING.getPlain() == 0 ? null : current().hold(null);
  }

  private Throwable hold(Throwable thrown) {
    Throwable previous = held;
    if (previous != thrown) {
      held = thrown;
    }
    if ((previous == null) != (thrown == null)) {
      HOLDING.addAndGet(thrown == null ? -1 : 1);
    }
    return previous;
  }
}
