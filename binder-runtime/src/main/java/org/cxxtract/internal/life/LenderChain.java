package org.cxxtract.internal.life;

import java.util.List;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.life.spi.ObjectType;

/**
 * The borrowed objects between a view and its root. Any of them may yet be owned or destroyed, and
 * is then the view's root.
 *
 * <p>A view is not linked to an object of its own family, unless it lies within it. So a node does
 * not end with the sibling that led to it, and no walk makes the links longer than its classes are
 * many.
 */
public final class LenderChain {
  private LenderChain() {}

  /** Returns what a new view is to be linked to. */
  static Handle choose(Handle lender, Handle view) {
    Handle next = lender.lender$();
    if (next == null) {
      return lender;
    }
    // The loop below would find the same for a part of an object that is linked to its root.
    if (lender.lender$().lender$() == null
        && lender instanceof Wrapper whole
        && holds(whole, view.address)) {
      return lender;
    }
    ObjectType type = view instanceof Wrapper wrapper ? wrapper.type : null;
    // The step of a walk, decided in a few instructions.
    if (next.lender$() == null
        && lender instanceof Wrapper sibling
        && sibling.type == type
        && sibling.address != view.address
        && sibling.isValue == view.isValue) {
      return next;
    }
    return choose(lender, type, view.address, view.isValue);
  }

  private static Handle choose(Handle lender, ObjectType type, long address, boolean isValue) {
    boolean matters = lender instanceof Wrapper whole && (!whole.isValue || holds(whole, address));
    Handle chosen = matters ? lender : lender.lender$();
    for (Handle link = chosen; type != null && link.lender$() != null; link = link.lender$()) {
      if (link instanceof Wrapper kin
          && (kin.isValue || !isValue)
          && (areKin(kin.type, type) || type.outlives(kin.type))) {
        chosen = holds(kin, address) ? kin : kin.lender$();
      }
    }
    return chosen;
  }

  static boolean areKin(ObjectType first, ObjectType second) {
    return first == second || first.family() == second.family();
  }

  /** Returns whether an address is within an object's own bytes. */
  static boolean holds(Wrapper whole, long address) {
    long offset = address - whole.address;
    return offset == 0 || (offset > 0 && offset < whole.type.size());
  }

  /**
   * Returns whether something that a view borrows from has ended, and takes the view along. It
   * takes the view in parts, so that the JIT need not allocate a passing one.
   */
  static boolean hasEndedLender(Life own, Handle lender) {
    Life last = own;
    for (Handle link = lender; link != null; link = link.lender$()) {
      ObjectType type = link instanceof Wrapper wrapper ? wrapper.type : null;
      if (!link.isValue && !link.isOwned$() && endsBorrowers(link.noted, link.generation, type)) {
        return true;
      }
      last = link.life;
    }
    for (Life other : last == null ? Life.NONE : last.lenders) {
      if (other.endsBorrowers()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Where an object has gone back to the heap, the hooks have seen what went with it, and the rest
   * of what came from it lives on: a copy, or a child that was detached. Only a pool leaves Java to
   * assume.
   */
  static boolean endsBorrowers(long noted, long generation, ObjectType type) {
    return Generations.wasEndedByJava(noted, generation)
        && !(Generations.hasLeftHeap(noted, generation) && (type == null || type.isHeapWatched()));
  }

  /**
   * Adds the lives of a view and its links, for what cannot follow links. Each is a lease that
   * stays open until its object changes hands.
   */
  static void addLives(Handle view, List<Life> lives) {
    for (Handle link = view; link.lender$() != null; link = link.lender$()) {
      if (link instanceof Wrapper && !link.isValue && !lives.contains(leaseOf(link))) {
        lives.add(link.life);
      }
    }
  }

  private static Life leaseOf(Handle link) {
    try (var _ = KeepGraph.LOCK.hold()) {
      if (link.life == null) {
        link.life = new Life(link, Life.State.LEASE, Life.NONE, ThreadState.current());
      }
      return link.life;
    }
  }

  /**
   * Makes an object a root, also of the wrapper that it is a cast of.
   *
   * @return what it borrowed from, or null
   */
  public static Handle uproot(Wrapper object) {
    Handle former = object.lender$();
    object.root$(object);
    if (former instanceof Wrapper twin && isUnclaimed(twin) && isSame(twin, object)) {
      former = twin.lender$();
      twin.root$(object);
    }
    return former;
  }

  /** Returns whether Java has only ever borrowed an object through a wrapper. */
  public static boolean isUnclaimed(Wrapper object) {
    Life life = object.life;
    return !object.isValue
        && (life == null || life.is(Life.State.LEASE) || life.is(Life.State.BORROWED));
  }

  /** Returns the borrowed object that another is a member or an element of, or null. */
  public static Wrapper wholeOf(Wrapper part) {
    for (Handle link = part.lender$(); link != null; link = link.lender$()) {
      if (link instanceof Wrapper whole
          && whole.type.size() > 0
          && holds(whole, part.address)
          && !isSame(whole, part)) {
        return whole;
      }
    }
    return null;
  }

  /** Returns whether C++ holds an object, going by it and by the wrappers that it is a cast of. */
  public static boolean isHeld(Wrapper object) {
    Handle link = object;
    while (link instanceof Wrapper twin && isUnclaimed(twin) && isSame(twin, object)) {
      if (twin.isHeld) {
        return true;
      }
      link = twin.lender$();
    }
    return false;
  }

  private static boolean isSame(Wrapper first, Wrapper second) {
    return first.address - first.offsetInWhole == second.address - second.offsetInWhole
        && (areKin(first.type, second.type)
            || first.type.derivesFrom(second.type)
            || second.type.derivesFrom(first.type));
  }
}
