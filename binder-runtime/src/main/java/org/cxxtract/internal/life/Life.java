package org.cxxtract.internal.life;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.life.heap.StoredPointers;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.spi.Mirror;
import org.cxxtract.internal.life.spi.ObjectType;
import org.cxxtract.internal.life.threads.Pause;
import org.cxxtract.internal.life.threads.RunningCalls;
import org.cxxtract.internal.life.threads.Tracked;
import org.cxxtract.internal.platform.spi.Processor;

/**
 * The state of a root object. It outlives the root's handle, so that garbage can be destroyed.
 *
 * <p>The thread that made it counts its calls with plain stores, and all others with atomics. A
 * close from another thread therefore needs a handshake before it can trust the plain count, unless
 * the life is <i>fenced</i>: then a fence follows each of those stores. Objects of a class that has
 * needed a few handshakes begin so, until their thread has called them very often.
 *
 * <p>Once closed, the object is destroyed by whoever takes away its last call or keeper.
 */
public final class Life extends Tracked {
  /**
   * Whose an object is. {@link #own}, {@link #release} and {@link #surrender} change that. In any
   * of these it can be closed, by {@link #close}, and is then destroyed once, by {@link #claim}.
   */
  public enum State {
    /** A plain value, which has only what it keeps to let go of. */
    VALUE,
    /** C++ decides when it ends. */
    BORROWED,
    /** Java destroys it, unless C++ has freed it first. */
    OWNED,
    /** Java owned it, and gave it to C++. */
    RELEASED,
    /** A call has destroyed it or moved it into a smart pointer. */
    SURRENDERED,
    /** No object, only the sum of its lenders. */
    GROUP,
    /** That of a {@link Lease}, or of a borrowed object that lends to others. */
    LEASE,
    /** The binder's own memory, which any thread may free. */
    BLOCK
  }

  public static final Life[] NONE = {};

  private static final long CLOSED = 1;

  /** Each call has lenders to enter, or something to check or synchronise. */
  private static final long WATCHED = 2;

  /** The last call came from another thread. */
  private static final long AWAY = 4;

  /** Closed, and every call in progress shows in the counts. */
  private static final long SETTLED = 8;

  private static final long DESTROYED = 16;
  private static final long GARBAGE = 32;

  /** The home thread is to fence its counting. */
  private static final long FENCED = 64;

  /** It has done so since its last call that does not show in the counts. */
  private static final long PUBLISHED = 128;

  /** Garbage that may use it is being destroyed. */
  private static final long PAUSED = 256;

  /** Such garbage waits for its calls to end. */
  private static final long AWAITED = 512;

  /** The time at which each call begins is noted. */
  private static final long TIMED = 1024;

  private static final long MADE_IN_CALLBACK = 2048;
  private static final long BEFORE_CALL = CLOSED | WATCHED | AWAY | FENCED | PAUSED | TIMED;
  private static final long AFTER_CALL = CLOSED | FENCED | AWAITED;

  /** So many fences take about as long as a handshake. */
  private static final int MAX_FENCED_CALLS = 4096;

  private static final long FOREIGN_CALL = 1L << 12;
  private static final long KEEPER = 1L << 32;
  private static final long FOREIGN_CALLS = KEEPER - FOREIGN_CALL;
  private static final VarHandle FLAGS;

  static {
    try {
      FLAGS = MethodHandles.lookup().findVarHandle(Life.class, "flags", long.class);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Life.flags", impossible);
    }
  }

  /** The lives that must be open too. Their own lenders are listed here as well. */
  public final Life[] lenders;

  final ObjectType type;
  public long address;
  private State state;

  // What its root had noted of its address, which must be known after that is collected.
  private long noted;
  private long generation;

  public Destructor destructor;
  public LifeExtras extras;

  /** Whether its object is known to be of its type, and not of a derived class. */
  public boolean isExact;

  /** Whether it came from C++ as a pointer that was already Java's, and has not been claimed. */
  public boolean cameOwned;

  /** Completes "the object ..." once it is closed. */
  public String ending;

  /** The thread that used it last, where it is to be destroyed as garbage. */
  ThreadState user;

  /** Null if there is none, or once that has ended. */
  private Thread homeThread;

  private int homeCalls;
  private short fencedCalls;
  private boolean isInQuickCall;

  /**
   * Whether the home thread is in a use that cannot wait, call back or follow a pointer. Such a use
   * is not counted, and has nothing to do at its end, since {@link Fencing} waits for it.
   */
  public boolean isInBriefUse;

  private volatile long flags;

  public Life(Handle root, State state, Life[] lenders, ThreadState home) {
    super(root, Reaper.INSTANCE);
    this.state = state;
    this.lenders = lenders;
    this.type = root instanceof Wrapper wrapper ? wrapper.type : null;
    follow(root);
    this.user = home;
    // Leases are closed often and from anywhere, and the process must not hold on to a thread.
    boolean isHomeless =
        state == State.LEASE
            || state == State.BLOCK
            || (root.address == 0 && state == State.BORROWED);
    this.homeThread = isHomeless ? null : Thread.currentThread();
    long first = (lenders.length > 0 ? WATCHED : 0) | (home.isInCallback() ? MADE_IN_CALLBACK : 0);
    if (type != null ? type.habits().changesThreads : state == State.VALUE) {
      first |= FENCED | PUBLISHED;
    }
    if (first != 0) {
      FLAGS.set(this, first);
    }
  }

  /** The collector has reported it to a reaper that was dozing. */
  @Override
  public void run() {
    Reaper.INSTANCE.serve(this);
  }

  private void follow(Handle root) {
    address = root.address;
    // A value's handle may have noted what it points into instead.
    noted = root.isValue ? (type == null ? 0 : Generations.note(address)) : root.noted;
    generation = root.isValue ? Generations.now(noted) : root.generation;
  }

  public boolean is(State other) {
    return state == other;
  }

  /** Makes it Java's to destroy. */
  public void own(Destructor destructor) {
    assert state != State.SURRENDERED && state != State.GROUP : state;
    state = State.OWNED;
    this.destructor = destructor;
  }

  /** Makes it C++'s to destroy. A plain value has left its slab by now. */
  public void release(Handle root) {
    assert state != State.RELEASED && state != State.GROUP && !root.isValue : state;
    state = State.RELEASED;
    destructor = null;
    follow(root);
    if (extras != null) {
      extras.pointers = null;
    }
  }

  /** Makes it nobody's, so that what it kept goes once it is closed. */
  public void surrender() {
    state = State.SURRENDERED;
    destructor = null;
  }

  /** Runs its destructor, if it is Java's and C++ has not been first. It must have been claimed. */
  void destroy() {
    Destructor pending = destructor;
    destructor = null;
    if (pending == null) {
      return;
    }
    if (hasLeftHeap()) {
      pending.abandon();
    } else {
      pending.destroy(address);
    }
  }

  /** Returns whether C++ has freed its memory, or moved it. */
  public boolean hasLeftHeap() {
    return Generations.hasLeftHeap(noted, generation);
  }

  /** Returns whether an address is within its object's own bytes. */
  boolean holds(long other) {
    return type != null && other >= address && other - address < Math.max(1, type.size());
  }

  boolean isFreed() {
    return Generations.isFreed(noted, generation);
  }

  /** Returns whether it has ended in a way that ends what was borrowed from it. */
  boolean endsBorrowers() {
    return state != State.OWNED
        && state != State.VALUE
        && LenderChain.endsBorrowers(noted, generation, type);
  }

  /** Begins the home thread's outermost call, in the common case that there is no more to do. */
  boolean enterQuickly() {
    if (homeThread != Thread.currentThread() || isInQuickCall) {
      return false;
    }
    isInQuickCall = true;
    if (has(BEFORE_CALL)) {
      leaveQuickly();
      return false;
    }
    return true;
  }

  /** Begins a brief use on the home thread, in the common case that there is no more to do. */
  boolean enterBriefly() {
    if (homeThread != Thread.currentThread()) {
      return false;
    }
    isInBriefUse = true;
    if (((int) flags & (int) BEFORE_CALL) != 0) {
      isInBriefUse = false;
      return false;
    }
    return true;
  }

  /**
   * Makes a call's use of memory come before its leaving the count, which may let another thread
   * free that memory. Unless the life is fenced, that thread's handshake sees to it.
   */
  private void completeUse() {
    if (Processor.IS_WEAKLY_ORDERED && has(FENCED)) {
      VarHandle.releaseFence();
    }
  }

  void exitQuickly() {
    completeUse();
    isInQuickCall = false;
    if (has(AFTER_CALL | WATCHED)) {
      try {
        synchronizeMirrors();
      } finally {
        afterCall(true);
      }
    }
  }

  /** A slow call follows, which does the rest. */
  private void leaveQuickly() {
    isInQuickCall = false;
    if (has(CLOSED)) {
      afterCall(true);
    }
  }

  /** Begins a call and returns null, or returns the closed life that refuses it. */
  Life enter() {
    if (homeThread == Thread.currentThread()) {
      homeCalls++;
      return has(BEFORE_CALL) ? enterSlowly() : null;
    }
    add(FOREIGN_CALL);
    return enterSlowly();
  }

  void exit() {
    if (has(WATCHED)) {
      exitWatched();
    } else {
      leave();
    }
  }

  private Life enterSlowly() {
    int entered = 0;
    Life next = this;
    try {
      while (next.admit()) {
        if (entered == lenders.length) {
          next = null;
          break;
        }
        next = lenders[entered++];
        next.count();
      }
      return next;
    } finally {
      if (next != null) {
        leaveWithLenders(entered);
      }
    }
  }

  private void count() {
    if (homeThread == Thread.currentThread()) {
      homeCalls++;
    } else {
      add(FOREIGN_CALL);
    }
  }

  private boolean admit() {
    long seen = flags;
    if ((seen & (FENCED | PAUSED | TIMED)) != 0) {
      seen = awaitTurn();
    }
    if ((seen & CLOSED) != 0) {
      return false;
    }
    if (!user.isCurrent()) {
      noteUser();
    }
    if ((seen & WATCHED) != 0) {
      String why = extras == null || extras.probe == null ? null : extras.probe.ending();
      if (why != null) {
        Closing.end(this, why);
        return false;
      }
      StoredPointers pointers = pointers();
      if (pointers != null) {
        pointers.enter();
      }
      for (Mirror mirror : mirrors()) {
        mirror.check();
        mirror.synchronize();
      }
    }
    return true;
  }

  /** Returns the flags, once this call shows in the counts and no pause holds it back. */
  private long awaitTurn() {
    while (true) {
      if (homeThread == Thread.currentThread()) {
        VarHandle.fullFence();
      }
      long seen = flags;
      Pause pause = (seen & PAUSED) == 0 ? null : extras.pause;
      if (pause == null || !pause.holdsBack()) {
        RunningCalls running = (seen & TIMED) == 0 ? null : extras.runningCalls;
        if (running != null) {
          running.enter(KeptSet.clock);
        }
        return seen;
      }
      uncount();
      try {
        pause.await();
      } finally {
        count();
      }
    }
  }

  private void noteUser() {
    ThreadState current = ThreadState.current();
    if (!current.isInCallback() && !current.isReaping) {
      user = current;
      if (homeThread == Thread.currentThread()) {
        clear(AWAY);
      } else {
        set(AWAY);
      }
    }
  }

  private void exitWatched() {
    try {
      StoredPointers pointers = pointers();
      if (pointers != null) {
        pointers.exit();
      }
      synchronizeMirrors();
      for (Life lender : lenders) {
        lender.synchronizeMirrors();
      }
    } finally {
      leaveWithLenders(lenders.length);
    }
  }

  private void leaveWithLenders(int entered) {
    leave();
    for (int i = 0; i < entered; i++) {
      lenders[i].leave();
    }
  }

  private void leave() {
    uncount();
    if (has(AFTER_CALL | TIMED)) {
      RunningCalls running = has(TIMED) ? extras.runningCalls : null;
      if (running != null) {
        running.exit();
      }
      afterCall(homeThread == Thread.currentThread());
    }
  }

  private void uncount() {
    if (homeThread == Thread.currentThread()) {
      completeUse();
      homeCalls--;
    } else {
      add(-FOREIGN_CALL);
    }
  }

  private void afterCall(boolean isAtHome) {
    if (isAtHome && has(AFTER_CALL)) {
      VarHandle.fullFence();
    }
    long seen = flags;
    if ((seen & CLOSED) != 0) {
      Destruction.attemptQuietly(this);
    } else if ((seen & AWAITED) != 0) {
      if (calls() == 0) {
        GarbageInbox.destroy(Owners.resume(this));
      }
    } else if (isAtHome
        && (seen & (PUBLISHED | PAUSED)) == PUBLISHED
        && ++fencedCalls >= MAX_FENCED_CALLS) {
      fencedCalls = 0;
      boolean unused = FLAGS.compareAndSet(this, seen, seen & ~(FENCED | PUBLISHED));
    }
  }

  /** Holds back other threads' calls, or with null stops that. The caller has the graph's lock. */
  void pause(Pause pause) {
    extras.pause = pause;
    change(PAUSED, pause != null);
  }

  /** Has the end of its last call bring back the garbage that waits for that. */
  void setAwaited(boolean isAwaited) {
    change(AWAITED, isAwaited);
  }

  /** Has its calls noted, or with null stops that. */
  void noteCallsIn(RunningCalls running) {
    extras.runningCalls = running;
    change(TIMED, running != null);
  }

  void synchronizeMirrors() {
    for (Mirror mirror : mirrors()) {
      mirror.synchronize();
    }
  }

  StoredPointers pointers() {
    return extras == null || extras.pointers == null || hasLeftHeap() ? null : extras.pointers;
  }

  Mirror[] mirrors() {
    KeptSet keeps = keeps();
    return keeps == null ? KeptSet.NO_MIRRORS : keeps.mirrors();
  }

  public KeptSet keeps() {
    return extras == null ? null : extras.keeps;
  }

  public LifeExtras extras() {
    if (extras == null) {
      extras = new LifeExtras();
    }
    return extras;
  }

  /** Closes and claims in one step, in the common case that nothing else is involved. */
  boolean closeAndClaimAtHome(String how) {
    long seen = flags;
    if (homeThread != Thread.currentThread()
        || callsAtHome() != 0
        || extras != null
        || (seen & ~(FENCED | PUBLISHED | MADE_IN_CALLBACK)) != 0
        || !user.isCurrent()) {
      return false;
    }
    ending = how;
    return FLAGS.compareAndSet(this, seen, CLOSED | SETTLED | DESTROYED);
  }

  /** Refuses later calls. Returns false if it was closed before. */
  public boolean close(String how) {
    if (isClosed()) {
      return false;
    }
    ending = how;
    if ((set(CLOSED) & CLOSED) != 0) {
      return false;
    }
    publishCalls();
    set(SETTLED);
    return true;
  }

  /** Makes {@link #calls} count those that the home thread has begun. */
  public void publishCalls() {
    Thread home = homeThread;
    if (!has(PUBLISHED) && home != null && home != Thread.currentThread() && home.isAlive()) {
      Fencing.publish(this);
    }
  }

  /** Returns whether its counts can be trusted with no handshake. */
  public boolean isPublished() {
    return has(PUBLISHED);
  }

  void beginFencing() {
    set(FENCED);
  }

  void markPublished() {
    set(PUBLISHED);
  }

  /** Lets go of a thread that has ended. */
  void forgetThread(ThreadState thread, ThreadState anyEnded) {
    Thread home = homeThread;
    if (home != null && home.threadId() == thread.id) {
      homeThread = null;
    }
    if (user == thread && !has(AWAY)) {
      user = anyEnded;
    }
  }

  /** Closes a life whose handle nothing can reach. */
  public void closeAsGarbage() {
    if (!isClosed()) {
      ending = "was collected";
      if (type != null && !type.habits().isLeftToCollector) {
        type.habits().isLeftToCollector = true;
      }
      if ((set(CLOSED | SETTLED | GARBAGE) & CLOSED) == 0 && Traces.ENABLED) {
        ExitHook.noteUnclosed(this);
      }
    }
  }

  /** Returns whether it is closed, with no call in progress, and not yet destroyed. */
  boolean isIdle() {
    return (flags & (SETTLED | DESTROYED | FOREIGN_CALLS)) == SETTLED && callsAtHome() == 0;
  }

  /** Takes the right to destroy it, which only one caller ever gets. */
  boolean claim() {
    return (set(DESTROYED) & DESTROYED) == 0;
  }

  /** Counts the calls in progress. It is exact only once the life is closed. */
  public int calls() {
    return (int) ((flags & FOREIGN_CALLS) / FOREIGN_CALL) + callsAtHome();
  }

  private int callsAtHome() {
    return homeCalls + (isInQuickCall ? 1 : 0);
  }

  public int keepers() {
    return (int) (flags >>> 32);
  }

  void addKeepers(int count) {
    add(count * KEEPER);
  }

  public void watch() {
    set(WATCHED);
  }

  public boolean isClosed() {
    return has(CLOSED);
  }

  boolean isGarbage() {
    return has(GARBAGE);
  }

  boolean wasMadeInCallback() {
    return has(MADE_IN_CALLBACK);
  }

  @Override
  public boolean isDestroyed() {
    return has(DESTROYED);
  }

  public String describe() {
    return typeName() + "@0x" + Long.toHexString(address);
  }

  String typeName() {
    return type == null ? "memory" : type.name();
  }

  /** The flags are in the low half, and a 32-bit test takes fewer instructions. */
  private boolean has(long anyOfFlags) {
    return ((int) flags & (int) anyOfFlags) != 0;
  }

  private long set(long flags) {
    return (long) FLAGS.getAndBitwiseOr(this, flags);
  }

  private void clear(long flags) {
    long unused = (long) FLAGS.getAndBitwiseAnd(this, ~flags);
  }

  private void change(long flag, boolean isSet) {
    if (isSet) {
      set(flag);
    } else {
      clear(flag);
    }
  }

  private void add(long amount) {
    long unused = (long) FLAGS.getAndAdd(this, amount);
  }
}
