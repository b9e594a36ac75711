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

  private static void track(Life life, Destructor destructor, ThreadState thread) {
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
      boolean borrowed = object.root != object;
      boolean wasReleased = object.life != null && object.life.kind == Life.Kind.RELEASED;
      Life life = takeRoot(object);
      Keeping.reclaim(life);
      track(life, destructor, ThreadState.current());
      if (borrowed && !wasReleased) {
        Keeping.keep(former, object, null);
      }
    } finally {
      Guard.exit(entered, object);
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
      object.root = object;
      CLAIMED.put(object.address, life);
      return life;
    }
  }

  private static boolean isOwner(Life life) {
    return life.kind == Life.Kind.OWNED && !life.isDestroyed();
  }

  public static boolean isOwned(Handle handle) {
    return handle.root == handle && handle.life != null && handle.life.kind == Life.Kind.OWNED;
  }

  /** Returns whether it is a plain value in the binder's memory, and not a view of one. */
  public static boolean isWholeValue(Handle handle) {
    return handle.isValue;
  }

  /** Refuses an object whose memory is part of another's. */
  private static void checkNotPart(Wrapper object) {
    Handle root = object.root;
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
      checkNotPart(object);
      if (ownerOf(object) != null) {
        throw new IllegalStateException(
            "a smart pointer owns " + Handle.describe(object) + ", so Java cannot give it away");
      }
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
    synchronized (Keeping.LOCK) {
      checkReleasable(object);
      if (object.root != object && !object.isValue) {
        return;
      }
      Life life = object.isValue ? Borrowing.ownLifeOfValue(object) : Borrowing.lifeOf(object);
      if (object.isValue) {
        moveToHeap(object);
      }
      life.destructor = null;
      life.kind = Life.Kind.RELEASED;
      Keeping.keepForGood(life, object.address);
      if (owner instanceof Handle lender && lender.root != object) {
        object.root = Borrowing.union(object, lender.root);
      }
    }
  }

  private static void moveToHeap(Wrapper value) {
    long address = value.type.allocateForCpp();
    Memory.copy(value.address, address, value.type.size());
    value.address = address;
    value.isValue = false;
  }

  /** Gives an object to C++, and makes its wrapper and views throw from now on. */
  public static void move(Wrapper object) {
    release(object, null);
    end(detach(object), "was moved to C++");
  }

  /** Throws unless a call may destroy an object, if there is one. */
  public static void checkDestroyable(Object candidate) {
    if (candidate instanceof Wrapper object) {
      checkNotPart(object);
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
    if (object.root != object) {
      object.anchor = new Handle.Anchors(object.anchor, object.root);
      object.root = object;
    }
    return life;
  }

  /**
   * Makes a view the owner of what it borrows from: closing it closes that. This is how the object
   * behind a smart pointer comes to own the pointer.
   */
  public static void ownThrough(Wrapper view, Wrapper owner) {
    view.root = view;
    own(view, new Through(owner));
    Keeping.copy(owner, view);
  }

  /** Returns what a view is owned through, or null. */
  public static Wrapper ownerOf(Wrapper view) {
    return isOwned(view) && view.life.destructor instanceof Through through ? through.owner : null;
  }

  private record Through(Wrapper owner) implements Destructor {
    @Override
    public void destroy(long address) {
      dispose(owner);
    }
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
