package org.cxxtract.internal.life;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.life.heap.JavasMemory;
import org.cxxtract.internal.life.threads.Pause;
import org.cxxtract.internal.life.threads.Registry;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.memory.Utf8;

/**
 * What the binder has for each thread, virtual ones included. Neither holds the other: a pool's
 * thread must not keep the binder's class loader, nor the binder an application's thread.
 */
public final class ThreadState extends WeakReference<Thread> {
  private static final ConcurrentHashMap<Long, ThreadState> ALL = new ConcurrentHashMap<>();

  /**
   * A shorter way to most threads' states, by their ids. The first thread to want a place has it.
   */
  private static final ThreadState[] BY_ID = new ThreadState[1024];

  /**
   * The number of threads that hold an exception, so that calls need look no further if it is 0.
   */
  private static final AtomicInteger HOLDING = new AtomicInteger();

  /** The lives of threads that have ended. The lock is held to move or to list any. */
  private static final Registry<Life> INHERITED = new Registry<>();

  private static final Lock INHERITING = new Lock();
  private static final int MIN_SWEEP = 512;
  private static volatile int sweepAt = MIN_SWEEP;
  private static int mostThreads;

  /** Stands for them all, so that their garbage holds little of the Java heap. */
  private static final ThreadState ENDED = new ThreadState(null);

  final long id;
  final Registry<Life> registry = new Registry<>();

  /** The memory that it is filling with plain values. Null until it makes one. */
  public Handle slab;

  public long nextInSlab;
  public long endOfSlab;

  /**
   * Garbage that it used last, or null if its calls need not look. {@link GarbageInbox} sets it.
   */
  volatile List<Life> mail;

  long mailSince;

  /** Null unless the reaper is destroying its garbage for it. */
  volatile Pause standIn;

  /** Whether memory is short, and it has been in one call for long. */
  volatile boolean isPressed;

  boolean isReaping;

  private Scratch scratch;
  private long scratchStart;
  private int scratchSize;
  private byte[] spareBytes;
  private MemorySegment callState;
  private int callbackDepth;
  private Throwable held;

  private ThreadState(Thread thread) {
    super(thread);
    id = thread == null ? 0 : thread.threadId();
  }

  public static ThreadState current() {
    long id = Thread.currentThread().threadId();
    ThreadState state = BY_ID[placeOf(id)];
    return state != null && state.id == id ? state : find(id);
  }

  private static int placeOf(long id) {
    return (int) id & (BY_ID.length - 1);
  }

  private static ThreadState find(long id) {
    ThreadState known = ALL.get(id);
    ThreadState state = known != null ? known : start();
    if (BY_ID[placeOf(id)] == null) {
      BY_ID[placeOf(id)] = state;
    }
    return state;
  }

  private static ThreadState start() {
    // Those that bring new threads clear up after the old, so that no flood can outrun the reaper.
    if (ALL.size() >= sweepAt && INHERITING.tryToHold()) {
      try (INHERITING) {
        forgetEnded();
      }
    }
    ThreadState state = new ThreadState(Thread.currentThread());
    ALL.put(state.id, state);
    Reaper.INSTANCE.wake();
    return state;
  }

  /** Counts the threads that have used the binder. Some may have ended. */
  static int count() {
    return ALL.size();
  }

  boolean isCurrent() {
    return id == Thread.currentThread().threadId();
  }

  public boolean hasEnded() {
    Thread thread = get();
    return thread == null || !thread.isAlive();
  }

  /** Visits every tracked life that is not destroyed. The visitor must not wait for anything. */
  static void forEachLife(Consumer<Life> visitor) {
    try (var _ = INHERITING.hold()) {
      INHERITED.forEach(visitor);
      for (ThreadState state : ALL.values()) {
        state.registry.forEach(visitor);
      }
    }
  }

  /**
   * Forgets the threads that have ended and the lives that are destroyed. Returns whether any lives
   * remain, besides the slabs that threads are filling.
   */
  static boolean tidy() {
    try (var _ = INHERITING.hold()) {
      forgetEnded();
      INHERITED.sweep();
      long remaining = INHERITED.size();
      for (ThreadState state : ALL.values()) {
        remaining += state.registry.purge() - (state.slab == null ? 0 : 1);
      }
      return remaining > 0;
    }
  }

  private static void forgetEnded() {
    mostThreads = Math.max(mostThreads, ALL.size());
    for (ThreadState state : ALL.values()) {
      if (state.hasEnded()) {
        ALL.remove(state.id);
        state.end();
      }
    }
    // The map never shrinks, so a sweep costs in proportion to its greatest size.
    sweepAt = ALL.size() + Math.max(MIN_SWEEP, mostThreads / 4);
  }

  /** Drops the memory of a thread that has ended, as its objects may refer to this for long. */
  private void end() {
    if (BY_ID[placeOf(id)] == this) {
      BY_ID[placeOf(id)] = null;
    }
    registry.forEach(this::bequeath);
    registry.clear();
    slab = null;
    spareBytes = null;
    callState = null;
    hold(null);
    if (scratch != null) {
      scratch = null;
      Generations.giveBack(scratchStart, scratchStart + scratchSize);
      Heap.free(scratchStart);
    }
  }

  private void bequeath(Life life) {
    life.forgetThread(this, ENDED);
    INHERITED.add(life);
  }

  public static Scratch scratch() {
    ThreadState state = current();
    return state.scratch != null ? state.scratch : state.makeScratch();
  }

  private Scratch makeScratch() {
    scratchSize = Thread.currentThread().isVirtual() ? 2048 : 64 * 1024;
    scratchStart = Heap.allocate(scratchSize);
    Generations.reserve(scratchStart, scratchStart + scratchSize);
    scratch = new Scratch(scratchStart, scratchSize, new JavasMemory());
    return scratch;
  }

  /** Returns an array in which to read short text. No thread is given a state only for this. */
  public static byte[] spareBytes(int length) {
    long id = Thread.currentThread().threadId();
    ThreadState state = BY_ID[placeOf(id)];
    if (state == null || state.id != id) {
      return new byte[Math.max(length, Long.BYTES)];
    }
    if (state.spareBytes == null) {
      state.spareBytes = new byte[Utf8.LONGEST_SHORT_READ];
    }
    return state.spareBytes;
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
