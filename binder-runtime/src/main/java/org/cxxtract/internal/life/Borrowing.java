package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.life.heap.StoredPointers;
import org.cxxtract.internal.life.spi.CountedPointer;

/** Ties views to their roots. A {@link LenderChain} stays short, however long the walk. */
public final class Borrowing {
  private Borrowing() {}

  /**
   * Makes something new borrow from a lender. What is not a handle lends and borrows nothing.
   *
   * <p>An owned object keeps its lender instead, as its destructor may need it.
   */
  public static void lend(Object lender, Object borrower) {
    if (!(lender instanceof Handle from) || !(borrower instanceof Handle to)) {
      return;
    }
    if (to.root$() != to || to.life != null) {
      lendAgain(from, to);
      return;
    }
    if (to.isValue) {
      to.root$(LenderChain.choose(from, to));
      followPointer(to);
      if (from.anchor != to.anchor) {
        holdMemoryOf(from, to);
      }
      return;
    }
    if (from instanceof Wrapper whole && to instanceof Wrapper base) {
      recognizeBase(whole, base);
    }
    if (from.root$() != to) {
      lendToView(from, to);
    }
  }

  /**
   * Makes a view that borrows nothing yet, and is no base of the lender, borrow from it. No other
   * method gets the view, so that the JIT need not allocate one that is only read.
   */
  public static void lendToView(Handle lender, Handle view) {
    Life life = lender.rootLife$();
    KeptSet.Edge edge = life == null || life.extras == null ? null : slotAt(life, view.address);
    view.borrowFrom$(edge == null ? LenderChain.choose(lender, view) : rootOf(edge, view.address));
    view.anchor = edge == null ? lender.anchor : edge.memory;
  }

  /** Makes a part of an object, such as a field, borrow from it. */
  public static void lendPart(Handle whole, Handle part) {
    part.root$(LenderChain.choose(whole, part));
    part.anchor = whole.anchor;
    part.readOnly |= whole.readOnly;
    part.goodAt = whole.goodAt;
    if (!(whole instanceof Wrapper)) {
      // Taking a slice is not a use, so nothing has checked the whole.
      if (whole.hasEnded$()) {
        part.shareGeneration$(whole);
      } else {
        part.noteGeneration$();
      }
    } else if (whole.isValue) {
      part.noteGeneration$(whole.address);
    } else if (part instanceof Wrapper member && !member.type.isPlain()) {
      part.noteGeneration$();
    } else {
      // With no destructor of its own, it can end only with the whole.
      part.shareGeneration$(whole);
    }
  }

  /** Makes a value that borrows, such as an iterator, end with what it points at. */
  private static void followPointer(Handle value) {
    Wrapper source = sourceOf(value);
    long pointer =
        value instanceof Wrapper object
            ? StoredPointers.mainPointerOf(
                value.address,
                object.type.size(),
                source == null ? value.address : source.address,
                source == null ? 0 : source.type.size())
            : 0;
    value.noted = pointer == 0 ? 0 : Generations.note(pointer);
    value.generation = Generations.now(value.noted);
  }

  /** Returns whether a value has left the pointer that has ended, and then follows its new one. */
  static boolean hasMovedOn(Wrapper value) {
    long former = Generations.addressOf(value.noted);
    Wrapper source = sourceOf(value);
    if (StoredPointers.find(value.address, value.address, value.type.size(), former) != 0
        || (source != null && source.hasLeftHeap$())) {
      return false;
    }
    followPointer(value);
    return true;
  }

  private static Wrapper sourceOf(Handle value) {
    Handle source = value.lender$();
    while (source != null && source.isValue) {
      source = source.lender$();
    }
    return source instanceof Wrapper object ? object : null;
  }

  /** A value may point into the value that it came from, but that one's past is not kept. */
  private static void holdMemoryOf(Handle from, Handle value) {
    Object memory = from.anchor instanceof Handle.Anchors both ? both.first : from.anchor;
    if (memory != null && memory != value.anchor) {
      value.anchor = new Handle.Anchors(value.anchor, memory);
    }
  }

  /** Notes where a view is a base of its lender, so that the two are equal. */
  private static void recognizeBase(Wrapper whole, Wrapper base) {
    if ((base.address == whole.address ? whole.offsetInWhole != 0 : whole.type != base.type)
        && isInside(base, whole)
        && whole.type.derivesFrom(base.type)
        && whole.type.upcast(whole.address, base.type) == base.address) {
      base.offsetInWhole = (int) (base.address - whole.address) + whole.offsetInWhole;
    }
  }

  /** A getter's result must outlast the setter's next call, so it borrows from the object set. */
  private static KeptSet.Edge slotAt(Life life, long address) {
    KeptSet keeps = life.keeps();
    KeptSet.Edge edge = keeps == null ? null : keeps.replaceableAt(address);
    return edge == null || edge.hasLeftHeap() ? null : edge;
  }

  private static Handle rootOf(KeptSet.Edge edge, long address) {
    Handle root = edge.root.get();
    if (root == null) {
      root = new Handle(address);
      root.life = new Life(root, Life.State.VALUE, Life.NONE, ThreadState.current());
      KeepGraph.keepAgain(root, edge);
    }
    return root;
  }

  private static void lendAgain(Handle from, Handle to) {
    if (to.root$() == to) {
      KeepGraph.keepMaker(from, to);
      return;
    }
    if (from.anchor != null && from.anchor != to.anchor) {
      if (to.anchor == null) {
        to.anchor = from.anchor;
      } else {
        holdMemoryOf(from, to);
      }
    }
    to.root$(union(to.lender$(), LenderChain.choose(from, to)));
  }

  /**
   * Makes a holder take over what a source keeps, or as a value borrows.
   *
   * @param isNew whether the holder has just come from the call
   */
  public static void share(Object source, Object holder, boolean isNew) {
    if (!(source instanceof Handle from) || !(holder instanceof Handle to) || from == to) {
      return;
    }
    if (from instanceof CountedPointer && from.life != null && from.life.extras().pointee != null) {
      Heirs.note(from.life.extras.pointee, to);
      return;
    }
    if (isNew && to instanceof CountedPointer && to.life != null) {
      Heirs.note(to.life, from);
    }
    Handle lender = isSlicedFrom(to, from) ? from : lenderOfValue(from);
    if (lender != null && lender != to) {
      if (isNew) {
        lend(lender, to);
      } else {
        KeepGraph.keep(lender, to, null);
      }
    }
    if (!from.isValue || from.root$() == from) {
      KeepGraph.copy(from, to);
    }
  }

  /** A copy of a plain base, such as a document's root node, points at what the whole owns. */
  private static boolean isSlicedFrom(Handle copy, Handle source) {
    return copy.isValue
        && copy instanceof Wrapper base
        && source instanceof Wrapper whole
        && !whole.type.isPlain()
        && whole.type.derivesFrom(base.type);
  }

  /** Returns what a copy of a plain object has to borrow from, or null. */
  private static Handle lenderOfValue(Handle source) {
    if (source.root$() == source) {
      return source.isValue && hasLenders(source) ? source : null;
    }
    if (source.isValue) {
      return source.lender$();
    }
    boolean isPlain = source instanceof Wrapper wrapper && wrapper.type.isPlain();
    return isPlain && !(source.root$().isValue && !hasLenders(source.root$())) ? source : null;
  }

  /** Returns a lender that is open while both are. */
  public static Handle union(Handle first, Handle second) {
    Handle firstRoot = first.root$();
    Handle secondRoot = second.root$();
    if (first != secondRoot && covers(firstRoot, secondRoot)) {
      return first;
    }
    if (covers(secondRoot, firstRoot)) {
      return second;
    }
    Handle group = new Handle();
    group.anchor = new Handle.Anchors(first, second);
    Set<Life> lenders = new LinkedHashSet<>();
    Collections.addAll(lenders, livesOf(first));
    Collections.addAll(lenders, livesOf(second));
    group.life =
        new Life(group, Life.State.GROUP, lenders.toArray(Life.NONE), ThreadState.current());
    return group;
  }

  private static boolean covers(Handle root, Handle other) {
    if (root == other) {
      return true;
    }
    return hasLenders(root)
        && other.life != null
        && Arrays.asList(root.life.lenders).containsAll(Arrays.asList(livesOf(other)));
  }

  static boolean hasLenders(Handle root) {
    return root.life != null && root.life.lenders.length > 0;
  }

  /**
   * Lists the lives that a view of something depends on, its root's first. Mere bytes have none.
   */
  public static Life[] livesOf(Handle lender) {
    if (lender.lender$() == null) {
      return livesOfRoot(lender);
    }
    List<Life> lives = new ArrayList<>(Arrays.asList(livesOfRoot(lender.root$())));
    LenderChain.addLives(lender, lives);
    return lives.toArray(Life.NONE);
  }

  private static Life[] livesOfRoot(Handle root) {
    if (root.life == null && !(root instanceof Wrapper)) {
      return Life.NONE;
    }
    Life life = lifeOf(root);
    if (life.is(Life.State.GROUP)) {
      return life.lenders;
    }
    Life[] lives = new Life[life.lenders.length + 1];
    lives[0] = life;
    System.arraycopy(life.lenders, 0, lives, 1, life.lenders.length);
    return lives;
  }

  /** Returns a root's life, made now if it had no need of one before. */
  public static Life lifeOf(Handle root) {
    try (var _ = KeepGraph.LOCK.hold()) {
      if (root.life == null) {
        Life.State state = root.isValue ? Life.State.VALUE : Life.State.BORROWED;
        root.life = new Life(root, state, Life.NONE, ThreadState.current());
      }
      return root.life;
    }
  }

  /** Returns a plain value's life. One that borrows becomes a root, with the same lenders. */
  public static Life ownLifeOfValue(Handle value) {
    Handle former = value.lender$();
    if (former != null) {
      List<Life> lenders = new ArrayList<>();
      for (Life lender : livesOf(former)) {
        // Values cannot be closed, so it is enough to reach them.
        if (!lender.is(Life.State.VALUE)) {
          lenders.add(lender);
        }
      }
      value.anchor = new Handle.Anchors(value.anchor, former);
      value.life =
          new Life(value, Life.State.VALUE, lenders.toArray(Life.NONE), ThreadState.current());
      value.root$(value);
    }
    return lifeOf(value);
  }

  /** Returns whether a handle points into an object's own bytes, or may, for want of a size. */
  public static boolean isInside(Handle part, Handle whole) {
    return !(whole instanceof Wrapper wrapper) || LenderChain.holds(wrapper, part.address);
  }
}
