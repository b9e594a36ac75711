package org.cxxtract.internal.life;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.cxxtract.internal.Key;
import org.cxxtract.internal.life.heap.StoredPointers;
import org.cxxtract.internal.life.spi.Mirror;
import org.cxxtract.internal.memory.Lock;

/** The graph of which object keeps which. Arguments that are not handles keep and need nothing. */
public final class KeepGraph {
  public static final Lock LOCK = new Lock();

  /** Stands for the process as a keeper. */
  public static final Handle GLOBAL = new Handle();

  /** The slot that an edge passes through as it is released. */
  private static final Key RELEASED = new Key(KeepGraph.class, null, 0);

  private KeepGraph() {}

  /**
   * Makes something live as long as a holder.
   *
   * @param slot if not null, what the same object kept under this name before is let go
   */
  public static void keep(Object kept, Object holder, String slot) {
    keep(kept, holder, slot, null);
  }

  /** The same, with a label that says where it was passed. */
  public static void keep(Object kept, Object holder, String slot, String label) {
    if (holder instanceof Handle keeper) {
      Object part = keeper instanceof Wrapper wrapper ? wrapper.type : null;
      keep(kept, keeper, slot == null ? null : new Key(slot, part, keeper.address), false, label);
    }
  }

  /** Makes something live until the pointer at an address within a holder is overwritten. */
  public static void keepAt(Object kept, Handle holder, long address, String label) {
    keep(kept, holder, new Key("", null, address), false, label);
  }

  /** Makes an object keep the one that it came from, which its destructor may need. */
  public static void keepMaker(Object maker, Object made) {
    if (made instanceof Handle keeper) {
      keep(maker, keeper, null, true, null);
    }
  }

  /** Makes an object live as long as a holder, or until as many calls of {@link #release}. */
  public static void keepUntil(Object kept, Object holder, String name) {
    if (!(kept instanceof Wrapper object) || !(holder instanceof Handle from)) {
      return;
    }
    List<Life> freed = new ArrayList<>(0);
    try (var _ = LOCK.hold()) {
      Key key = untilKey(name, object, from);
      for (Life keeper : keepersOf(from)) {
        KeptSet.Edge edge = edgeTo(object, keeper, null);
        if (edge != null) {
          KeptSet.Edge earlier = keepsOf(keeper).edges().get(key);
          edge.count = earlier == null || earlier.isFreed() ? 1 : earlier.count + 1;
          putFor(from, keeper, key, edge, freed);
        }
      }
    }
    settle(freed);
  }

  /** Undoes one {@link #keepUntil}, or with an empty name every keep of an object. */
  public static void release(Object kept, Object holder, String name) {
    if (!(kept instanceof Wrapper object) || !(holder instanceof Handle from)) {
      return;
    }
    List<Life> freed = new ArrayList<>(0);
    try (var _ = LOCK.hold()) {
      for (Life keeper : keepersOf(from)) {
        KeptSet keeps = keepsOf(keeper);
        if (name.isEmpty()) {
          for (Key key : keeps.keysOf(object.address)) {
            end(keeper, key, freed);
          }
        } else {
          Key key = untilKey(name, object, from);
          KeptSet.Edge edge = keeps.edges().get(key);
          if (edge != null && --edge.count <= 0) {
            end(keeper, key, freed);
          }
        }
      }
    }
    settle(freed);
  }

  /** Another call in the keeper may be going through a copy of its list, so then the edge waits. */
  private static void end(Life keeper, Key key, List<Life> freed) {
    KeptSet keeps = keepsOf(keeper);
    KeptSet.Edge edge = keeps.edges().get(key);
    put(keeper, RELEASED, edge, freed);
    put(keeper, key, null, freed);
    allowForOverlap(keeper, RELEASED, freed);
    put(keeper, RELEASED, null, freed);
  }

  private static Key untilKey(String name, Wrapper kept, Handle holder) {
    return new Key(new Key(name, null, kept.address - kept.offsetInWhole), null, holder.address);
  }

  private static void keep(Object kept, Handle holder, Key slot, boolean isMaker, String label) {
    if (!(kept instanceof Handle) && (slot == null || holder.rootLife$() == null)) {
      return;
    }
    List<Life> freed = new ArrayList<>(0);
    try (var _ = LOCK.hold()) {
      for (Life keeper : keepersOf(holder)) {
        KeptSet.Edge edge = kept instanceof Handle handle ? edgeTo(handle, keeper, slot) : null;
        if (slot != null) {
          allowForOverlap(keeper, slot, freed);
        }
        if (edge != null) {
          edge.isMaker = isMaker;
          putFor(holder, keeper, slot, edge, freed);
        } else if (slot != null) {
          put(keeper, slot, null, freed);
        }
      }
      // What is added to a collection may lie unused in a field after it is removed.
      if (kept instanceof Handle target
          && holder instanceof Wrapper object
          && (slot != null || (holder.life != null && holder.life.calls() == 0))) {
        watchFields(object, target, label);
      }
    }
    settle(freed);
  }

  /** Adds an edge that a borrowed holder takes along if C++ frees it. */
  private static void putFor(
      Handle holder, Life keeper, Key slot, KeptSet.Edge edge, List<Life> freed) {
    Key key = slot != null ? slot : keyOf(edge);
    boolean isKeeper = holder.life == keeper;
    // An element is freed when its vector grows, and its copy goes on. So does a node's child if it
    // gets another parent. A view therefore lets go only of what was set on an object of its own.
    boolean endsWithHolder =
        !holder.isHeld
            && (isKeeper
                ? isUnowned(keeper)
                : slot != null
                    && holder instanceof Wrapper object
                    && (object.type.isPolymorphic() || object.type.size() == 0));
    if (endsWithHolder && slot == null) {
      key = new Key(key.first(), key.second(), holder.address);
    }
    put(keeper, key, edge, freed);
    if (endsWithHolder) {
      BorrowedKeepers.hold(holder, keeper.keeps(), key, edge);
    }
    keeper.keeps().servesViews |= !isKeeper && !keeper.holds(holder.address);
  }

  /** Watches where one of Java's objects now points at something whose end Java cannot put off. */
  private static void watchFields(Wrapper holder, Handle target, String label) {
    Handle root = target.root$();
    boolean isJavas = (root.isValue || root.isOwned$()) && Borrowing.isInside(target, root);
    if (isJavas
        || target.isValue
        || target.noted == 0
        || (target instanceof Wrapper object && object.type.sharesItself())
        || !(holder.isValue || holder.isOwned$())
        || holder.life.hasLeftHeap()
        || target.hasEnded$()) {
      return;
    }
    long size = holder.type.size();
    long field = StoredPointers.find(holder.address, holder.address, size, target.address);
    while (field != 0) {
      LifeExtras extras = holder.life.extras();
      if (extras.pointers == null) {
        extras.pointers = new StoredPointers();
        holder.life.watch();
      }
      extras.pointers.add(field, target.noted, target.generation, label);
      field = StoredPointers.find(field + Long.BYTES, holder.address, size, target.address);
    }
  }

  private static void allowForOverlap(Life keeper, Key slot, List<Life> freed) {
    KeptSet keeps = keepsOf(keeper);
    boolean isOverlapped = keeper.calls() > 1;
    if (keeps.overlaps == null) {
      if (!isOverlapped) {
        return;
      }
      keeps.overlaps = new KeptSet.Overlaps(keeps);
    }
    KeptSet.Edge present = keeps.edges().get(slot);
    if (!keeps.overlaps.holdsBack(slot, isOverlapped)) {
      for (Key earlier : keeps.overlaps.take(slot)) {
        put(keeper, earlier, null, freed);
      }
    } else if (present != null) {
      put(keeper, keeps.overlaps.add(slot, present, keeper), present, freed);
    }
  }

  /** Makes a holder keep what a source keeps now. */
  public static void copy(Handle source, Handle holder) {
    Life life = source.rootLife$();
    if (life == null || (life.keeps() == null && life.lenders.length == 0)) {
      return;
    }
    List<Life> freed = new ArrayList<>(0);
    try (var _ = LOCK.hold()) {
      for (Life from : source.isValue ? new Life[] {life} : Borrowing.livesOf(source.root$())) {
        if (from.keeps() != null) {
          for (Life keeper : keepersOf(holder)) {
            if (keeper != from) {
              copyEdges(from.keeps(), source, keeper, holder, freed);
              if (keeper.keeps() != null) {
                keeper.keeps().servesViews |= !keeper.holds(holder.address);
              }
            }
          }
        }
      }
    }
    settle(freed);
  }

  /**
   * A copy within one class takes over the slots too, so that repeated assignment piles nothing.
   */
  private static void copyEdges(
      KeptSet from, Handle source, Life keeper, Handle holder, List<Life> freed) {
    long size = 0;
    if (source instanceof Wrapper a && holder instanceof Wrapper b && a.type == b.type) {
      size = a.type.size();
    }
    for (Map.Entry<Key, KeptSet.Edge> entry : new ArrayList<>(from.edges().entrySet())) {
      Key key = entry.getKey();
      long offset = key.number() - source.address;
      if (key.first() instanceof String && offset >= 0 && offset < size && holder.isValue) {
        key = new Key(key.first(), key.second(), holder.address + offset);
      } else {
        key = keyOf(entry.getValue());
      }
      if (!entry.getValue().targets.contains(keeper)) {
        put(keeper, key, entry.getValue(), freed);
      }
    }
  }

  /** Makes one life keep what another keeps. The caller has the lock. */
  static void inherit(Life from, Life heir) {
    for (KeptSet.Edge edge : new ArrayList<>(from.keeps().edges().values())) {
      if (!edge.targets.contains(heir)) {
        put(heir, keyOf(edge), edge, new ArrayList<>());
      }
    }
  }

  /** Returns a handle that synchronises a mirror around its calls, and those of its keepers. */
  public static Handle mirrored(long address, Mirror mirror) {
    Handle root = new Handle(address);
    root.isValue = true;
    try (var _ = LOCK.hold()) {
      KeptSet.Edge edge = new KeptSet.Edge(List.of(), mirror, List.of(mirror), 0);
      put(Borrowing.lifeOf(root), keyOf(edge), edge, new ArrayList<>(0));
    }
    return root;
  }

  /** Adds an edge that was made for another keeper. */
  static void keepAgain(Handle root, KeptSet.Edge edge) {
    try (var _ = LOCK.hold()) {
      put(root.life, keyOf(edge), edge, new ArrayList<>());
    }
  }

  private static Key keyOf(KeptSet.Edge edge) {
    Life first = edge.targets.isEmpty() ? null : edge.targets.getFirst();
    return new Key(first, edge.memory, 0);
  }

  /** Returns null within one root, where nothing needs keeping. */
  private static KeptSet.Edge edgeTo(Handle kept, Life keeper, Key slot) {
    Handle root = kept.root$();
    if (root.life == keeper && !kept.isValue) {
      return null;
    }
    List<Life> targets = new ArrayList<>(1);
    List<Mirror> mirrors = new ArrayList<>(0);
    for (Life life : Borrowing.livesOf(kept)) {
      if (life != keeper) {
        targets.add(life);
        Collections.addAll(mirrors, life.mirrors());
      }
    }
    // A view's anchor covers its lender's memory, but not what a composite root holds on to.
    Object memory = kept.anchor;
    if (root.anchor != null && root.anchor != memory) {
      memory = memory == null ? root.anchor : new Handle.Anchors(memory, root.anchor);
    }
    kept.expose$();
    KeptSet.Edge edge = new KeptSet.Edge(targets, memory, mirrors, kept.address);
    edge.root = slot != null && root instanceof Wrapper ? new WeakReference<>(root) : null;
    return edge;
  }

  /** Lists the lives that last as long as the C++ object behind a holder. */
  static Life[] keepersOf(Handle holder) {
    if (holder.isValue) {
      return new Life[] {Borrowing.ownLifeOfValue(holder)};
    }
    Handle root = holder.root$();
    if (root.isValue && !Borrowing.isInside(holder, root) && !Borrowing.hasLenders(root)) {
      // What a plain value only points at does not end with it.
      return new Life[] {Borrowing.lifeOf(new Handle(holder.address))};
    }
    Life life = Borrowing.lifeOf(root);
    boolean isElsewhere = life.is(Life.State.GROUP) || !Borrowing.isInside(holder, root);
    if (life.lenders.length == 0 || !isElsewhere) {
      return new Life[] {life};
    }
    List<Life> keepers = new ArrayList<>();
    for (Life lender : life.lenders) {
      if (!lender.is(Life.State.LEASE)) {
        keepers.add(lender);
      }
    }
    return keepers.isEmpty()
        ? new Life[] {Borrowing.lifeOf(new Handle(holder.address))}
        : keepers.toArray(Life.NONE);
  }

  private static void put(Life keeper, Key key, KeptSet.Edge edge, List<Life> freed) {
    KeptSet keeps = keepsOf(keeper);
    if (edge != null) {
      for (Life target : edge.targets) {
        target.addKeepers(1);
        Cycles.noteKeep(keeper, target);
        Owners.noteKeep(keeper, target, !(key.first() instanceof Life));
      }
      // Memory goes with the last reference to it, but a count has to be taken back.
      if (!edge.targets.isEmpty() && keeper.serial == 0 && !isUnowned(keeper)) {
        Reaper.register(keeper, ThreadState.current());
      }
      if (KeptSet.hasMirrors(edge)) {
        keeper.watch();
      }
    }
    keeps.sweep(freed);
    KeptSet.release(keeps.put(key, edge), freed);
  }

  private static boolean isUnowned(Life life) {
    return life.is(Life.State.BORROWED) || life.is(Life.State.RELEASED);
  }

  private static KeptSet keepsOf(Life keeper) {
    LifeExtras extras = keeper.extras();
    if (isUnowned(keeper)) {
      extras.keeps = BorrowedKeepers.at(keeper.address, extras.keeps);
    } else if (extras.keeps == null) {
      extras.keeps = new KeptSet();
    }
    return extras.keeps;
  }

  /** Ends all of a life's keeps, and returns the lives that have lost a keeper. */
  public static List<Life> letGo(Life life) {
    if (life.keeps() == null || isUnowned(life)) {
      return List.of();
    }
    try (var _ = LOCK.hold()) {
      KeptSet keeps = life.keeps();
      life.extras.keeps = null;
      life.extras.maker = null;
      return keeps == null ? List.of() : keeps.clear();
    }
  }

  static void settle(List<Life> freed) {
    if (!freed.isEmpty()) {
      Destruction.attemptAll(freed);
    }
  }
}
