package org.cxxtract.internal.life;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cxxtract.internal.Key;
import org.cxxtract.internal.life.spi.Mirror;

/** The graph of which object keeps which. Arguments that are not handles keep and need nothing. */
public final class KeepGraph {
  public static final Object LOCK = new Object();

  /** Stands for the process as a keeper. */
  public static final Handle GLOBAL = new Handle();

  /** What is kept for good by the objects that Java does not own, by their addresses. */
  private static final Map<Long, KeptSet> UNOWNED = new HashMap<>();

  private KeepGraph() {}

  /**
   * Makes something live as long as a holder.
   *
   * @param slot if not null, what the same object kept under this name before is let go
   */
  public static void keep(Object kept, Object holder, String slot) {
    if (holder instanceof Handle keeper) {
      Object part = keeper instanceof Wrapper wrapper ? wrapper.type : null;
      keep(kept, keeper, slot == null ? null : new Key(slot, part, keeper.address));
    }
  }

  /** Makes something live until the pointer at an address within a holder is overwritten. */
  public static void keepAt(Object kept, Handle holder, long address) {
    keep(kept, holder, new Key("", null, address));
  }

  private static void keep(Object kept, Handle holder, Key slot) {
    if (!(kept instanceof Handle) && (slot == null || holder.rootLife$() == null)) {
      return;
    }
    List<Life> freed = new ArrayList<>(0);
    synchronized (LOCK) {
      for (Life keeper : keepersOf(holder)) {
        KeptSet.Edge edge = kept instanceof Handle handle ? edgeTo(handle, keeper) : null;
        if (slot != null) {
          allowForOverlap(keeper, slot, freed);
          put(keeper, slot, edge, freed);
        } else if (edge != null) {
          put(keeper, keyOf(edge), edge, freed);
        }
      }
    }
    settle(freed);
  }

  private static void allowForOverlap(Life keeper, Key slot, List<Life> freed) {
    KeptSet keeps = keepsOf(keeper);
    boolean isOverlapped = keeper.calls() > 1;
    if (keeps.overlaps == null) {
      if (!isOverlapped) {
        return;
      }
      keeps.overlaps = new KeptSet.Overlaps();
    }
    KeptSet.Edge present = keeps.edges().get(slot);
    if (!keeps.overlaps.holdsBack(slot, isOverlapped)) {
      for (Key earlier : keeps.overlaps.take(slot)) {
        put(keeper, earlier, null, freed);
      }
    } else if (present != null) {
      put(keeper, keeps.overlaps.add(slot, present), present, freed);
    }
  }

  /** Makes a holder keep what a source keeps now. */
  public static void copy(Handle source, Handle holder) {
    Life life = source.rootLife$();
    if (life == null || (life.keeps() == null && life.lenders.length == 0)) {
      return;
    }
    List<Life> freed = new ArrayList<>(0);
    synchronized (LOCK) {
      for (Life from : source.isValue ? new Life[] {life} : Borrowing.livesOf(source.root$())) {
        if (from.keeps() != null) {
          for (Life keeper : keepersOf(holder)) {
            if (keeper != from) {
              copyEdges(from.keeps(), source, keeper, holder, freed);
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
    synchronized (LOCK) {
      KeptSet.Edge edge = new KeptSet.Edge(List.of(), mirror, List.of(mirror), 0, null);
      put(Borrowing.lifeOf(root), keyOf(edge), edge, List.of());
    }
    return root;
  }

  /** Adds an edge that was made for another keeper. */
  static void keepAgain(Handle root, KeptSet.Edge edge) {
    synchronized (LOCK) {
      put(root.life, keyOf(edge), edge, new ArrayList<>());
    }
  }

  private static Key keyOf(KeptSet.Edge edge) {
    Life first = edge.targets.isEmpty() ? null : edge.targets.getFirst();
    return new Key(first, edge.memory, 0);
  }

  /** Returns null within one root, where nothing needs keeping. */
  private static KeptSet.Edge edgeTo(Handle kept, Life keeper) {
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
    WeakReference<Handle> weakRoot = root instanceof Wrapper ? new WeakReference<>(root) : null;
    return new KeptSet.Edge(targets, memory, mirrors, kept.address, weakRoot);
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
    boolean isElsewhere = life.kind == Life.Kind.GROUP || !Borrowing.isInside(holder, root);
    if (life.lenders.length == 0 || !isElsewhere) {
      return new Life[] {life};
    }
    List<Life> keepers = new ArrayList<>();
    for (Life lender : life.lenders) {
      if (lender.kind != Life.Kind.TOKEN) {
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
      }
      // Memory goes with the last reference to it, but a count has to be taken back.
      if (!edge.targets.isEmpty() && keeper.serial == 0 && !isUnowned(keeper)) {
        ThreadState.current().registry.add(keeper);
      }
      if (KeptSet.hasMirrors(edge)) {
        keeper.watch();
      }
    }
    KeptSet.Edge old = keeps.put(key, edge);
    if (old != null) {
      for (Life target : old.targets) {
        target.addKeepers(-1);
        freed.add(target);
      }
    }
  }

  private static boolean isUnowned(Life life) {
    return life.kind == Life.Kind.UNOWNED || life.kind == Life.Kind.RELEASED;
  }

  private static KeptSet keepsOf(Life keeper) {
    LifeExtras extras = keeper.extras();
    if (extras.keeps == null) {
      KeptSet shared = isUnowned(keeper) ? UNOWNED.get(keeper.address) : null;
      extras.keeps = shared != null ? shared : new KeptSet();
      if (isUnowned(keeper)) {
        UNOWNED.put(keeper.address, extras.keeps);
      }
    }
    return extras.keeps;
  }

  /** Makes what a life keeps last for good, now that C++ owns its object at an address. */
  public static void keepForGood(Life life, long address) {
    synchronized (LOCK) {
      KeptSet keeps = life.keeps();
      KeptSet earlier = keeps == null ? null : UNOWNED.put(address, keeps);
      if (earlier != null && earlier != keeps) {
        for (KeptSet.Edge edge : earlier.edges().values()) {
          keeps.put(new Key(edge, null, 0), edge);
        }
      }
    }
  }

  /** Gives a life what was kept for good at its address, now that Java knows when it ends. */
  public static void reclaim(Life life) {
    synchronized (LOCK) {
      KeptSet keeps = UNOWNED.remove(life.address);
      if (keeps != null) {
        life.extras().keeps = keeps;
        if (keeps.mirrors().length > 0) {
          life.watch();
        }
      }
    }
  }

  /** Ends all of a life's keeps, and returns the lives that have lost a keeper. */
  public static List<Life> letGo(Life life) {
    if (life.keeps() == null || isUnowned(life)) {
      return List.of();
    }
    synchronized (LOCK) {
      KeptSet keeps = life.keeps();
      if (keeps == null) {
        return List.of();
      }
      List<Life> targets = keeps.targets();
      for (Life target : targets) {
        target.addKeepers(-1);
      }
      // Another wrapper of an object that was once unowned may still see these keeps.
      keeps.edges().clear();
      life.extras.keeps = null;
      return targets;
    }
  }

  private static void settle(List<Life> freed) {
    if (!freed.isEmpty()) {
      Destruction.attemptAll(freed);
    }
  }
}
