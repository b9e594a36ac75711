package org.cxxtract.internal.life;

import java.lang.invoke.VarHandle;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.memory.Memory;

/**
 * A managed pointer: an address, and what keeps the memory there alive.
 *
 * <p>Bound interfaces are implemented by subclasses, so its instance methods have a $ in their
 * names.
 */
public class Handle {
  /** Counts the ranges that {@link Lease} has ended, and may overflow. */
  static int clock;

  public long address;

  public boolean readOnly;

  /** Whether C++ holds it as a member, as an element or in some way that a reference implies. */
  public boolean isHeld;

  /** Whether the address is of a plain value of its own, in memory that {@link #anchor} holds. */
  public boolean isValue;

  /** The {@linkplain Generations#note key} of the memory that it ends with, or 0. */
  long noted;

  /** The latest generation in which that is known not to have ended. */
  long generation;

  /** The time on {@link #clock} when it was made, or its lenders were last found to hold. */
  int goodAt = clock;

  /**
   * Its root or a {@linkplain LenderChain link} on the way there. It is null in a root: the JIT
   * must allocate an object that points to itself.
   */
  private Handle lender;

  /** Set on roots only, and only once there is something to destroy, keep or check. */
  public Life life;

  /** Whatever else must stay reachable: a slab, an {@link Anchors}, a segment. */
  public Object anchor;

  /** Two anchors in one. The first is the handle's own memory. */
  public static final class Anchors {
    final Object first;
    final Object second;

    public Anchors(Object first, Object second) {
      this.first = first;
      this.second = second;
    }
  }

  public Handle() {}

  public Handle(long address) {
    this.address = address;
  }

  /**
   * Returns the handle whose life decides whether this one can be used: itself, unless it borrows.
   */
  public final Handle root$() {
    Handle root = lender;
    if (root == null) {
      return this;
    }
    while (root.lender != null) {
      root = root.lender;
    }
    return root;
  }

  public final Handle lender$() {
    return lender;
  }

  public final void root$(Handle root) {
    lender = root == this ? null : root;
    if (life != null && root != this) {
      life.watch();
    }
  }

  /** The same for a new view. Comparing it with its lender would make the JIT allocate it. */
  final void borrowFrom$(Handle other) {
    lender = other;
  }

  /**
   * Returns the nearest life, if it is within two steps. That is the root's, or else one that
   * refuses quick calls: a link's life is a lease or is watched.
   */
  final Life nearLife$() {
    if (life != null) {
      return life;
    }
    Handle link = lender;
    if (link == null) {
      return null;
    }
    Life near = link.life;
    return near != null || link.lender == null ? near : link.lender.life;
  }

  /** Returns its root's life, without letting the JIT lose track of which object is which. */
  public final Life rootLife$() {
    Handle root = lender;
    if (root == null) {
      return life;
    }
    return root.lender == null ? root.life : root.root$().life;
  }

  /** Makes it end with what is now at its address. It must come before C++ can run again. */
  public final void noteGeneration$() {
    noteGeneration$(address);
  }

  final void noteGeneration$(long at) {
    noted = Generations.note(at);
    generation = Generations.now(noted);
  }

  /** The same, with no search if it lies within an object. */
  public final void noteGenerationOrShare$(Wrapper whole) {
    if (whole.isValue || !LenderChain.holds(whole, address)) {
      noteGeneration$();
    } else {
      shareGeneration$(whole);
    }
  }

  /** Makes it end with the memory that another has noted. */
  public final void shareGeneration$(Handle other) {
    noted = other.noted;
    generation = other.generation;
  }

  /** Notes a plain value's generation, which it does without until C++ could delete it. */
  public final void expose$() {
    if (noted == 0 && isValue) {
      noteGeneration$();
    }
  }

  /** Returns whether it is a value that has noted what it points at, and not its own memory. */
  final boolean followsPointer$() {
    return isValue && noted != 0 && Generations.addressOf(noted) != address;
  }

  final boolean hasEnded$() {
    return Generations.hasEnded(noted, generation);
  }

  /** Returns whether C++ has freed its memory, or moved it. */
  public final boolean hasLeftHeap$() {
    return Generations.hasLeftHeap(noted, generation);
  }

  final boolean mayBeStale$() {
    return (long) Memory.LONG.get(Memory.ALL, Generations.clockOf(noted)) != generation
        || (Lease.HAS_ENDED_RANGE.isSet() && goodAt != clock);
  }

  /** Returns whether its memory has ended, or a lender has, without any life being closed. */
  public final boolean isStale$() {
    if (!mayBeStale$()) {
      return false;
    }
    int now = clock;
    VarHandle.acquireFence();
    long present = Generations.now(noted);
    // An owner may hold a count, and another wrapper have given back its own.
    if (!(isOwned$() ? hasLeftHeap$() : hasEnded$())) {
      generation = present;
    } else if (!followsPointer$() || !Borrowing.hasMovedOn((Wrapper) this)) {
      return true;
    }
    if (LenderChain.hasEndedLender(life, lender)) {
      return true;
    }
    goodAt = now;
    return false;
  }

  /** Makes a handle const if a condition holds. Anything else is left alone. */
  public static void restrict(Object candidate, boolean readOnly) {
    if (readOnly && candidate instanceof Handle handle && !handle.isValue) {
      Life life = handle.life;
      handle.readOnly |= life == null || !life.is(Life.State.OWNED);
    }
  }

  public static boolean isReadOnly(Object candidate) {
    return candidate instanceof Handle handle && handle.readOnly;
  }

  public static void checkWritable(Handle handle) {
    if (handle.readOnly) {
      throw new UnsupportedOperationException(
          describe(handle) + " is const and cannot be changed; Cpp.copy gives one that can");
    }
  }

  /** Names a handle without calling C++. */
  public static String describe(Handle handle) {
    String name = handle instanceof Wrapper wrapper ? wrapper.type.name() : "memory";
    return name + "@0x" + Long.toHexString(handle.address);
  }

  /** Returns whether it is a root that Java destroys. */
  public final boolean isOwned$() {
    return lender == null && life != null && life.is(Life.State.OWNED);
  }
}
