package org.cxxtract.internal.life.ownership;

import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.locks.LockSupport;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.BorrowedKeepers;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Destruction;
import org.cxxtract.internal.life.ExitHook;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.LenderChain;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Reaper;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.spi.JavaHalf;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Memory;

/** Who destroys an object, and how that changes. */
public final class Ownership {

  private Ownership() {}

  /** Makes Java the owner of an object that has just come from C++. */
  public static void own(Handle handle, Destructor destructor) {
    ThreadState thread = ThreadState.current();
    handle.life = new Life(handle, Life.State.OWNED, Life.NONE, thread);
    track(handle.life, destructor, thread);
  }

  /** The same for a result by value, which is of no derived class. */
  public static void ownExact(Wrapper object, Destructor destructor) {
    own(object, destructor);
    object.life.isExact = true;
  }

  /** Returns whether an object is known to be of no class that derives from its wrapper's. */
  public static boolean isExact(Wrapper object) {
    return object.isValue || (object.life != null && object.life.isExact);
  }

  static void track(Life life, Destructor destructor, ThreadState thread) {
    life.own(destructor);
    if (Traces.ENABLED) {
      life.extras().madeAt = Traces.here("made here");
      ExitHook.arm();
    }
    if (life.serial == 0) {
      Reaper.track(life, thread);
    }
  }

  /** Throws if the way that Java got an object shows that it is not for Java to delete. */
  public static void checkDeletable(Wrapper object) {
    if (LenderChain.isHeld(Guard.checkOpen(object))) {
      throw new IllegalStateException(
          Handle.describe(object)
              + " is a member, an element or a reference, so C++ still holds it: use Cpp.copy, or"
              + " if the caller is meant to free it, name the function, as in Cpp.own(x, free)");
    }
  }

  /**
   * Returns whether an object came as a pointer that was Java's already. A program cannot know
   * that, as it depends on what could be read of the library.
   */
  public static boolean cameOwned(Wrapper object) {
    return Guard.checkOpen(object).isOwned$() && object.life.cameOwned;
  }

  /** Makes Java the owner of a borrowed object, which then keeps what it borrowed from. */
  public static void claim(Wrapper object, Destructor destructor) {
    Life entered = Guard.enter(object);
    try {
      if (cameOwned(object)) {
        object.life.cameOwned = false;
        object.life.destructor = destructor;
        return;
      }
      if (object.isOwned$() || object.isValue) {
        throw new IllegalStateException("Java already owns " + Handle.describe(object));
      }
      checkNotPart(object);
      refuseAsPartOf(LenderChain.wholeOf(object), object);
      boolean wasReleased = object.life != null && object.life.is(Life.State.RELEASED);
      Handle former = new Handle(object.address);
      former.anchor = object.anchor;
      Destructor noting;
      try (var _ = KeepGraph.LOCK.hold()) {
        Claims.checkSole(object, false);
        former.root$(LenderChain.uproot(object));
        takeLife(object, destructor);
        noting = Claims.take(object, destructor);
      }
      track(object.life, noting, ThreadState.current());
      if (former.lender$() != null && !wasReleased) {
        KeepGraph.keepMaker(former, object);
      }
      tellJavaHalf(object, false);
    } finally {
      Guard.exit(entered, object);
    }
  }

  /** Makes Java the owner of the object of a smart pointer, with all that the pointer keeps. */
  public static void takeOver(Wrapper object, Destructor destructor, Wrapper pointer) {
    if (object.life == null) {
      own(object, destructor);
      BorrowedKeepers.reclaim(object.life);
    } else {
      claim(object, destructor);
    }
    KeepGraph.copy(pointer, object);
    Destruction.attemptAll(KeepGraph.letGo(pointer.life));
  }

  /** Returns whether an object is of a Java subclass. */
  public static boolean hasJavaHalf(Wrapper object) {
    return object.root$() == object && object.anchor instanceof JavaHalf;
  }

  static void tellJavaHalf(Wrapper object, boolean isOwnedByCpp) {
    if (object.anchor instanceof JavaHalf half) {
      half.ownedByCpp$(isOwnedByCpp);
    }
  }

  private static void takeLife(Wrapper object, Destructor destructor) {
    Life life = object.life;
    if (life == null || life.lenders.length > 0) {
      object.life = new Life(object, Life.State.OWNED, Life.NONE, ThreadState.current());
    }
    object.life.own(destructor);
    Adoption.undo(object.life);
    BorrowedKeepers.reclaim(object.life);
  }

  /** Returns whether C++'s {@code delete} is the way to end an object that Java owns. */
  public static boolean isDeleted(Wrapper object) {
    Destructor destructor = object.life == null ? null : object.life.destructor;
    if (destructor instanceof SmartPointerOwner via && via.block != null) {
      destructor = via.block.destructor();
    }
    if (destructor instanceof Claims.Noting noting) {
      destructor = noting.destructor();
    }
    return object.isValue
        || (destructor != null
            && (destructor == object.type.destructor() || destructor.stub() != 0));
  }

  /** Returns whether it is a plain value in the binder's memory, and not a view of one. */
  public static boolean isWholeValue(Handle handle) {
    return handle.isValue;
  }

  /** Refuses an object whose memory is part of another's. */
  private static void checkNotPart(Wrapper object) {
    Handle root = object.root$();
    boolean isJavas = root instanceof Wrapper && (root.isValue || root.isOwned$());
    if (root != object && !object.isValue && isJavas && Borrowing.isInside(object, root)) {
      refuseAsPartOf(root, object);
    }
  }

  private static void refuseAsPartOf(Handle whole, Wrapper object) {
    if (whole != null) {
      throw new IllegalStateException(
          Handle.describe(object)
              + " is a view of "
              + Handle.describe(whole)
              + ", so it cannot change hands by itself");
    }
  }

  /** Throws unless an object, if there is one, can be given to C++. */
  public static void checkReleasable(Object candidate) {
    if (candidate instanceof Wrapper object) {
      checkNotPart(object);
      checkDestroyable(object);
      if (object.life != null && object.life.is(Life.State.RELEASED)) {
        throw new IllegalStateException("C++ already owns " + Handle.describe(object));
      }
    }
  }

  /** Throws if an object would have to move although C++ holds its address. */
  public static void checkNotKeptValue(Wrapper object) {
    if (object.isValue && object.life != null && object.life.keepers() > 0) {
      throw new IllegalStateException(
          Handle.describe(object)
              + " has to move for C++ to delete it, but C++ already points at it: call Cpp.release"
              + " before passing it");
    }
  }

  /**
   * Gives an object, if there is one, to C++. A plain value moves out of its slab.
   *
   * @param owner what it borrows from afterwards, if that is a handle
   */
  public static void release(Object candidate, Object owner) {
    if (!(candidate instanceof Wrapper object)) {
      return;
    }
    checkReleasable(object);
    partFromPointer(object);
    try (var _ = KeepGraph.LOCK.hold()) {
      checkReleasable(object);
      if (object.root$() != object && !object.isValue) {
        return;
      }
      Life life = object.isValue ? Borrowing.ownLifeOfValue(object) : Borrowing.lifeOf(object);
      if (object.isValue) {
        moveToHeap(object);
      }
      life.release(object);
      BorrowedKeepers.add(object);
      tellJavaHalf(object, true);
      if (owner instanceof Handle lender && lender.root$() != object) {
        Adoption.note(life, lender.root$());
        object.root$(Borrowing.union(object, lender));
      }
    }
  }

  private static void moveToHeap(Wrapper value) {
    long address = value.type.allocateForCpp();
    Memory.copy(value.address, address, value.type.size());
    Lease.endRange(value.address, value.address + value.type.size());
    SegmentScopes.revoke(value.life);
    value.address = address;
    value.isValue = false;
    value.noteGeneration$();
  }

  private static void partFromPointer(Wrapper object) {
    SmartPointerOwner via = SmartPointerOwner.of(object);
    if (via != null) {
      object.life.destructor = null;
      via.giveUp();
    }
  }

  /** Throws unless an object is Java's to move into a unique pointer. */
  public static void checkMovable(Wrapper object) {
    checkReleasable(object);
    if (!object.isOwned$() && !object.isValue) {
      throw new IllegalStateException(
          Handle.describe(object)
              + " is borrowed, so Java cannot move it; if nothing else owns it, take it with"
              + " Cpp.own first");
    }
    if (object.life != null && object.life.calls() > 0) {
      throw inUse(object);
    }
  }

  /** Throws if an object to be moved is in the temporary that stands for another argument. */
  public static void checkNotIn(Object moved, Object argument) {
    Life holder = argument instanceof Handle handle ? handle.rootLife$() : null;
    if (moved == null || holder == null || holder.keeps() == null) {
      return;
    }
    Wrapper object = Wrapper.of(moved);
    try (var _ = KeepGraph.LOCK.hold()) {
      // A view that is passed as it is has the keeps of its whole owner.
      boolean isTemporary = !(argument instanceof Wrapper wrapper) || wrapper.isOwned$();
      if (isTemporary && holder.keeps().targets().contains(object.life)) {
        throw inUse(object);
      }
    }
  }

  /** Closes the segments over an object that is about to move. Throws if one is in a call. */
  public static void closeSegments(Wrapper object) {
    if (object.life != null && !SegmentScopes.revoke(object.life)) {
      throw inUse(object);
    }
  }

  private static IllegalStateException inUse(Wrapper object) {
    return new IllegalStateException(
        Handle.describe(object)
            + " cannot be moved while this call or another is using it, or a view of it");
  }

  /** Makes a released object and its views throw, and has its pointer keep what it kept. */
  public static void endMoved(Wrapper object, Wrapper pointer) {
    Life life = object.life;
    BorrowedKeepers.reclaim(life);
    Borrowing.share(object, pointer, false);
    life.surrender();
    Closing.end(life, "was moved to C++");
    // Another thread may have begun a call since the check.
    awaitCalls(life, 0);
  }

  private static void awaitCalls(Life closed, int ownCalls) {
    while (closed.calls() > ownCalls) {
      LockSupport.parkNanos(50_000);
    }
  }

  /** Throws unless a call may destroy an object, if there is one. */
  public static void checkDestroyable(Object candidate) {
    if (candidate instanceof Wrapper object) {
      if (!object.type.hasMaker()) {
        checkNotPart(object);
      }
      Claims.checkSole(object, true);
      SmartPointerOwner via = SmartPointerOwner.of(object);
      if (via != null && !via.canGiveUp()) {
        throw new IllegalStateException(
            "a shared pointer owns " + Handle.describe(object) + ", so Java cannot give it away");
      }
    }
  }

  /**
   * Ends an object, if there is one, that a call is about to destroy. Waits for other threads to
   * leave it.
   *
   * @param ownCalls how many times, at most, the caller has entered it
   */
  public static void destroyInCall(Object candidate, int ownCalls) {
    if (!(candidate instanceof Wrapper object)) {
      return;
    }
    if (object.isValue) {
      release(object, null);
    }
    partFromPointer(object);
    Wrapper whole = LenderChain.wholeOf(object);
    if (whole != null || !LenderChain.isUnclaimed(object) || !endBorrowed(object)) {
      closeDestroyed(object, whole);
    }
    Life life = object.life;
    if (life != null) {
      SegmentScopes.revoke(life);
      if (!ThreadState.current().isInCallback()) {
        awaitCalls(life, ownCalls);
      }
    }
  }

  /**
   * Ends a borrowed object by its address alone, as only the call will show whether what came from
   * it goes too. Returns false if its address is only a number, which has no generation.
   */
  private static boolean endBorrowed(Wrapper object) {
    try (var _ = KeepGraph.LOCK.hold()) {
      if (object.isStale$()) {
        throw Guard.stale(object);
      }
      Lease.endObject(object);
    }
    if (object.life != null) {
      object.life.publishCalls();
    }
    return object.isStale$();
  }

  private static void closeDestroyed(Wrapper object, Wrapper whole) {
    Life life = detach(object);
    life.destructor = null;
    if (!life.close("was destroyed by an earlier call")) {
      throw Guard.closed(object, life);
    }
    if (Traces.ENABLED) {
      life.extras().closedAt = Traces.here("it was destroyed here");
    }
    // Destroying its first member leaves an object as it is.
    if (whole == null || whole.address != object.address) {
      Lease.endObject(object);
    }
  }

  /** Returns how many calls on an object it counts as to have entered a life, which may be null. */
  public static int callsOn(Object candidate, Life entered) {
    if (entered == null || !(candidate instanceof Wrapper object)) {
      return 0;
    }
    return (entered == object.life ? 1 : 0)
        + Collections.frequency(Arrays.asList(entered.lenders), object.life);
  }

  /** Lets go of what an object kept, after the call that destroyed it. */
  public static void finishDestroying(Object candidate) {
    if (candidate instanceof Wrapper object) {
      Life life = object.life;
      if (life == null || !life.isClosed()) {
        boolean isPooled = !object.hasLeftHeap$() || !object.type.isHeapWatched();
        BorrowedKeepers.destroyed(object.address, isPooled);
        return;
      }
      if (!life.is(Life.State.OWNED)) {
        BorrowedKeepers.reclaim(life);
        life.surrender();
      }
      Destruction.attemptQuietly(life);
    }
  }

  /** Returns a life that is an object's alone, so that ending it leaves its lenders open. */
  private static Life detach(Wrapper object) {
    Life life = Borrowing.lifeOf(object);
    Handle former = LenderChain.uproot(object);
    if (former != null) {
      object.anchor = new Handle.Anchors(object.anchor, former);
    }
    return life;
  }

  /** Keeps an object from being destroyed, even by a close, until the result is run. */
  public static Runnable pin(Wrapper object) {
    Handle pin = Slabs.allocate(0);
    Life entered = Guard.enter(object);
    try {
      KeepGraph.keep(object, pin, null);
    } finally {
      Guard.exit(entered, object);
    }
    return () -> Closing.dispose(pin);
  }
}
