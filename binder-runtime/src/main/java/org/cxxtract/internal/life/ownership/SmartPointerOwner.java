package org.cxxtract.internal.life.ownership;

import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Heirs;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.CountedPointer;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.spi.SolePointer;

/** The destructor of an object that Java owns by way of a smart pointer: it ends the pointer. */
public final class SmartPointerOwner implements Destructor {
  public final Wrapper pointer;

  private final Life life;

  /** Null unless the object was Java's alone before it was shared. */
  final ControlBlock block;

  SmartPointerOwner(Wrapper pointer, Life life, ControlBlock block) {
    this.pointer = pointer;
    this.life = life;
    this.block = block;
  }

  /** Makes an object that is tied to nothing the owner of the pointer that it came from. */
  public static void own(Wrapper object, Wrapper pointer) {
    Ownership.takeOver(object, pointer.type.destructor(), pointer);
    object.life.destructor = new SmartPointerOwner(pointer, object.life, null);
    Heirs.pass(pointer.life, object.life);
    Ownership.tellJavaHalf(object, pointer instanceof CountedPointer);
  }

  /** Returns how Java owns an object if that is through a pointer, and else null. */
  public static SmartPointerOwner of(Wrapper object) {
    return object.isOwned$() && object.life.destructor instanceof SmartPointerOwner via
        ? via
        : null;
  }

  @Override
  public void destroy(long address) {
    if (life.keeps() != null && hasCopies()) {
      Heirs.bequeath(life);
    }
    Closing.dispose(pointer);
    if (block != null) {
      block.leave();
    }
  }

  @Override
  public void abandon() {
    giveUp();
    if (block != null) {
      block.leave();
    }
  }

  private boolean hasCopies() {
    return pointer instanceof CountedPointer<?> shared && shared.hasCopies();
  }

  /** Returns whether the object can be parted from the pointer. */
  boolean canGiveUp() {
    return pointer instanceof SolePointer || (block != null && !hasCopies());
  }

  /** Ends the pointer, and leaves the object as it is. */
  void giveUp() {
    Destructor former = block == null ? null : block.disarm();
    if (pointer instanceof SolePointer unique) {
      unique.release();
    }
    Closing.dispose(pointer);
    if (former instanceof SmartPointerOwner inner) {
      inner.giveUp();
    }
  }
}
