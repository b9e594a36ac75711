package org.cxxtract.internal.life;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.memory.Memory;

/** Who destroys an object, and how that changes. */
public final class Ownership {
  private static final String CLOSED = "is closed";

  /** The objects that {@link #claim} took, so that two wrappers of one cannot both own it. */
  private static final Map<Long, Life> CLAIMED = new HashMap<>();

  private static int sweepAt = 64;

  private Ownership() {}

  /** Makes Java the owner of an object that has just come from C++. */
  public static void own(Handle handle, Destructor destructor) {
    ThreadState thread = ThreadState.current();
    handle.life = new Life(handle, Life.Kind.OWNED, Life.NONE, thread);
    track(handle.life, destructor, thread);
  }

  static void track(Life life, Destructor destructor, ThreadState thread) {
    life.kind = Life.Kind.OWNED;
    life.destructor = destructor;
    if (Traces.ENABLED) {
      life.ties().madeAt = Traces.here("made here");
      Exit.arm();
    }
    if (life.serial == 0) {
      Reaper.track(life, thread);
    }
  }

  /** Makes Java the owner of a borrowed object, which then keeps what it borrowed from. */
  public static void claim(Wrapper object, Destructor destructor) {
    Life entered = Guard.enter(object);
    try {
      if (isOwned(object) || object.isValue) {
        throw new IllegalStateException("Java already owns " + Handle.describe(object));
      }
      checkNotPart(object);
      Handle former = new Handle(object.address);
      Borrowing.lendPart(object, former);
      boolean borrowed = object.root$() != object;
      boolean wasReleased = object.life != null && object.life.kind == Life.Kind.RELEASED;
      Life life = takeRoot(object);
      Keeping.reclaim(life);
      track(life, destructor, ThreadState.current());
      if (borrowed && !wasReleased) {
        Keeping.keep(former, object, null);
      }
      tellTenant(object, false);
    } finally {
      Guard.exit(entered, object);
    }
  }

  /** Makes Java the owner of the object of a smart pointer, with all that the pointer keeps. */
  public static void takeOver(Wrapper object, Destructor destructor, Wrapper pointer) {
    if (object.life == null) {
      own(object, destructor);
      Keeping.reclaim(object.life);
    } else {
      claim(object, destructor);
    }
    Keeping.copy(pointer, object);
    Destruction.attemptAll(Keeping.letGo(pointer.life));
  }

  /** Returns whether an object is of a Java subclass. */
  public static boolean hasTenant(Wrapper object) {
    return object.root$() == object && object.anchor instanceof Tenant;
  }

  static void tellTenant(Wrapper object, boolean isOwnedByCpp) {
    if (object.anchor instanceof Tenant tenant) {
      tenant.ownedByCpp$(isOwnedByCpp);
    }
  }

  private static Life takeRoot(Wrapper object) {
    synchronized (Keeping.LOCK) {
      Life other = CLAIMED.get(object.address);
      if (other != null && isOwner(other) && other.type == object.type) {
        throw new IllegalStateException(
            "Java already owns " + Handle.describe(object) + " through another wrapper");
      }
      if (CLAIMED.size() >= sweepAt) {
        CLAIMED.values().removeIf(life -> !isOwner(life));
        sweepAt = 2 * CLAIMED.size() + 64;
      }
      Life life = object.life;
      if (life == null || life.address != object.address || life.lenders.length > 0) {
        life = new Life(object, Life.Kind.OWNED, Life.NONE, ThreadState.current());
      }
      object.life = life;
      object.root$(object);
      CLAIMED.put(object.address, life);
      return life;
    }
  }

  private static boolean isOwner(Life life) {
    return life.kind == Life.Kind.OWNED && !life.isDestroyed();
  }

  public static boolean isOwned(Handle handle) {
    return handle.root$() == handle && handle.life != null && handle.life.kind == Life.Kind.OWNED;
  }

  /** Returns whether C++'s {@code delete} is the way to end an object that Java owns. */
  public static boolean isDeleted(Wrapper object) {
    Destructor destructor = object.life == null ? null : object.life.destructor;
    if (destructor instanceof Through through && through.block != null) {
      destructor = through.block.destructor();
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
    boolean isJavas = root instanceof Wrapper && (root.isValue || isOwned(root));
    if (root != object && !object.isValue && isJavas) {
      if (Borrowing.isInside(object, root)) {
        throw new IllegalStateException(
            Handle.describe(object)
                + " is a view of "
                + Handle.describe(root)
                + ", so it cannot change hands by itself");
      }
    }
  }

  public static void close(Wrapper object) {
    Life life = object.life;
    Life.Kind kind = life == null ? Life.Kind.UNOWNED : life.kind;
    if (kind == Life.Kind.OWNED) {
      closeOwned(life);
    } else if (kind != Life.Kind.RELEASED
        && !object.isValue
        && (life == null || !life.isClosed())) {
      throw Traces.trim(
          new IllegalStateException(
              Handle.describe(object)
                  + " is borrowed, so Java cannot close it; if the caller is meant to delete it,"
                  + " take it with Cpp.own first"));
    }
  }

  private static void closeOwned(Life life) {
    if (life.closeAndClaimAtHome(CLOSED)) {
      life.home().registry.pop();
      Destructor destructor = life.destructor;
      life.destructor = null;
      destructor.destroy(life.address);
    } else {
      end(life, CLOSED);
    }
  }

  /** Closes a life, and destroys it unless a call or a keeper still needs it. */
  static void end(Life life, String how) {
    if (Traces.ENABLED && !life.isClosed()) {
      life.ties().closedAt = Traces.here("it ended here");
    }
    if (life.close(how)) {
      Aliases.revoke(life);
      Destruction.attempt(life);
    }
  }

  /** Ends a temporary that the binder made for one call. */
  public static void dispose(Handle temporary) {
    if (isOwned(temporary)) {
      closeOwned(temporary.life);
    } else if (temporary.isValue && temporary.life != null) {
      end(temporary.life, "was a temporary");
    }
  }

  /** Throws unless an object, if there is one, can be given to C++. */
  public static void checkReleasable(Object candidate) {
    if (candidate instanceof Wrapper object) {
      checkDestroyable(object);
      if (object.life != null && object.life.kind == Life.Kind.RELEASED) {
        throw new IllegalStateException("C++ already owns " + Handle.describe(object));
      }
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
    synchronized (Keeping.LOCK) {
      checkReleasable(object);
      if (object.root$() != object && !object.isValue) {
        return;
      }
      Life life = object.isValue ? Borrowing.ownLifeOfValue(object) : Borrowing.lifeOf(object);
      if (object.isValue) {
        moveToHeap(object);
      }
      life.destructor = null;
      life.kind = Life.Kind.RELEASED;
      Keeping.keepForGood(life, object.address);
      tellTenant(object, true);
      if (owner instanceof Handle lender && lender.root$() != object) {
        object.root$(Borrowing.union(object, lender.root$()));
      }
    }
  }

  private static void moveToHeap(Wrapper value) {
    long address = value.type.allocateForCpp();
    Memory.copy(value.address, address, value.type.size());
    value.address = address;
    value.isValue = false;
  }

  private static void partFromPointer(Wrapper object) {
    Through through = Through.of(object);
    if (through != null) {
      object.life.destructor = null;
      through.giveUp();
    }
  }

  /** Throws unless an object is Java's to move into a unique pointer. */
  public static void checkMovable(Wrapper object) {
    checkReleasable(object);
    if (!isOwned(object) && !object.isValue) {
      throw new IllegalStateException(
          Handle.describe(object)
              + " is borrowed, so Java cannot move it; if nothing else owns it, take it with"
              + " Cpp.own first");
    }
  }

  /** Makes a released object and its views throw, and has its pointer keep what it kept. */
  public static void endMoved(Wrapper object, Wrapper pointer) {
    Life life = object.life;
    Keeping.reclaim(life);
    Borrowing.share(object, pointer, false);
    life.kind = Life.Kind.VALUE;
    end(life, "was moved to C++");
  }

  /** Throws unless a call may destroy an object, if there is one. */
  public static void checkDestroyable(Object candidate) {
    if (candidate instanceof Wrapper object) {
      checkNotPart(object);
      Through through = Through.of(object);
      if (through != null && !through.canGiveUp()) {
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
    Life life = detach(object);
    life.destructor = null;
    if (!life.close("was destroyed by an earlier call")) {
      throw Guard.closed(object, life);
    }
    if (Traces.ENABLED) {
      life.ties().closedAt = Traces.here("it was destroyed here");
    }
    Aliases.revoke(life);
    while (life.calls() > ownCalls && !ThreadState.current().isInCallback()) {
      LockSupport.parkNanos(50_000);
    }
  }

  /** Lets go of what an object kept, after the call that destroyed it. */
  public static void finishDestroying(Object candidate) {
    if (candidate instanceof Wrapper object) {
      Life life = object.life;
      if (life.kind != Life.Kind.OWNED) {
        Keeping.reclaim(life);
        life.kind = Life.Kind.VALUE;
      }
      Destruction.attemptQuietly(life);
    }
  }

  /** Returns a life that is an object's alone, so that ending it leaves its lenders open. */
  private static Life detach(Wrapper object) {
    Life life = Borrowing.lifeOf(object);
    if (object.root$() != object) {
      object.anchor = new Handle.Anchors(object.anchor, object.root$());
      object.root$(object);
    }
    return life;
  }

  /** Keeps an object from being destroyed, even by a close, until the result is run. */
  public static Runnable pin(Wrapper object) {
    Handle pin = Slabs.allocate(0);
    Life entered = Guard.enter(object);
    try {
      Keeping.keep(object, pin, null);
    } finally {
      Guard.exit(entered, object);
    }
    return () -> dispose(pin);
  }
}
