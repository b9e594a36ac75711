package org.cxxtract.internal.life.ownership;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Heirs;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.CountedPointer;
import org.cxxtract.internal.life.spi.ObjectType;

/**
 * Gives C++ shared pointers to Java's objects. An object has one count from the first time on, so
 * that weak pointers to it last as long as Java or C++ holds it.
 */
public final class Sharing {
  private Sharing() {}

  /** Returns a new pointer of a prototype's type. */
  public static <P extends CountedPointer<P>> P pointerTo(
      Wrapper object, ObjectType pointee, P kind) {
    Life entered = Guard.enter(object);
    try {
      long address = Wrapper.addressAs(object, pointee);
      Wrapper whole = wholeOf(object);
      if (whole == null) {
        return pointerToBorrowed(object, address, kind);
      }
      SmartPointerOwner via = share(whole, address, kind);
      CountedPointer<?> first = (CountedPointer<?>) via.pointer;
      P pointer =
          via.pointer.type == Wrapper.of(kind).type && first.target() == address
              ? kind.copyOf(via.pointer.address)
              : kind.alias(first.owner(), address);
      // While the call lasts, this count must not look like one that C++ has stored.
      KeepGraph.keep(whole, pointer, null);
      Wrapper.of(pointer).life.extras().pointee = whole.life;
      if (via.block != null && Ownership.hasJavaHalf(whole)) {
        via.block.holdWhileShared(whole.anchor, first);
      }
      return pointer;
    } finally {
      Guard.exit(entered, object);
    }
  }

  /** Makes a new object shared, as its class may ask for {@code shared_from_this} at any time. */
  public static void shareNew(Wrapper object, long address, CountedPointer<?> kind) {
    share(object, address, kind);
  }

  /** Returns an owned copy of a pointer that lies in some object. */
  public static <P extends CountedPointer<P>> P copy(P pointer) {
    Wrapper source = Wrapper.of(pointer);
    Life entered = Guard.enter(source);
    try {
      P copy = pointer.copyOf(source.address);
      Heirs.note(Wrapper.of(copy).life, source);
      KeepGraph.copy(source, Wrapper.of(copy));
      if (source.root$() instanceof Wrapper owner && pointer.mayPointAt(owner.type.name())) {
        KeepGraph.keep(owner, copy, null);
      }
      return copy;
    } finally {
      Guard.exit(entered, source);
    }
  }

  /** Returns the object of Java's that this one is or lies in, or null. */
  private static Wrapper wholeOf(Wrapper object) {
    if (object.isValue || object.isOwned$()) {
      return object;
    }
    return object.root$() instanceof Wrapper root
            && (root.isValue || root.isOwned$())
            && Borrowing.isInside(object, root)
        ? root
        : null;
  }

  private static SmartPointerOwner share(Wrapper whole, long address, CountedPointer<?> kind) {
    Life life = whole.isValue ? Borrowing.ownLifeOfValue(whole) : whole.life;
    synchronized (life) {
      if (life.destructor instanceof SmartPointerOwner known
          && known.pointer instanceof CountedPointer) {
        return known;
      }
      ControlBlock block = new ControlBlock(whole.isValue ? whole.anchor : null);
      SmartPointerOwner via =
          new SmartPointerOwner(Wrapper.of(kind.share(address, block.address())), life, block);
      block.arm(whole, life.destructor);
      Ownership.track(life, via, ThreadState.current());
      return via;
    }
  }

  /** Java has no count to give, so the pointer keeps what the object borrows from. */
  private static <P extends CountedPointer<P>> P pointerToBorrowed(
      Wrapper object, long address, P kind) {
    long owner = kind.knownOwner(address);
    if (owner != 0) {
      return kind.alias(owner, address);
    }
    ControlBlock block = new ControlBlock(null);
    P pointer = kind.share(address, block.address());
    Runnable unpin = Ownership.pin(object);
    block.arm(object, unused -> unpin.run());
    block.leave();
    return pointer;
  }
}
