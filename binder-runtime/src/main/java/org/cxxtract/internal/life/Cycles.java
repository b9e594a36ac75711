package org.cxxtract.internal.life;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds closed objects that only keep one another. */
final class Cycles {
  private Cycles() {}

  /** Notes a new keep. It can close a cycle only if its keeper is kept, and its target keeps. */
  static void noteKeep(Life keeper, Life target) {
    if (!keeper.extras().mayCycle && (keeper.keepers() == 0 || target.keeps() == null)) {
      return;
    }
    Deque<Life> work = new ArrayDeque<>(List.of(target));
    for (Life life = work.poll(); life != null; life = work.poll()) {
      if (!life.extras().mayCycle) {
        life.extras.mayCycle = true;
        work.addAll(targets(life));
      }
    }
  }

  /** Lists what nothing open keeps, from among the suspects and all they keep, in order to end. */
  static List<Life> unreachable(List<Life> suspects) {
    try (var _ = KeepGraph.LOCK.hold()) {
      Map<Life, Integer> inner = countInnerKeepers(suspects);
      Deque<Life> needed = new ArrayDeque<>();
      for (Map.Entry<Life, Integer> entry : inner.entrySet()) {
        if (entry.getKey().keepers() > entry.getValue()) {
          needed.add(entry.getKey());
        }
      }
      for (Life life = needed.poll(); life != null; life = needed.poll()) {
        if (inner.remove(life) != null) {
          needed.addAll(targets(life));
        }
      }
      return keepersFirst(inner.keySet());
    }
  }

  private static Map<Life, Integer> countInnerKeepers(List<Life> suspects) {
    Map<Life, Integer> inner = new HashMap<>();
    Deque<Life> work = new ArrayDeque<>();
    for (Life suspect : suspects) {
      if (suspect.isIdle() && inner.putIfAbsent(suspect, 0) == null) {
        work.add(suspect);
      }
    }
    for (Life life = work.poll(); life != null; life = work.poll()) {
      for (Life target : targets(life)) {
        if (target.isIdle()) {
          Integer before = inner.get(target);
          inner.put(target, before == null ? 1 : before + 1);
          if (before == null) {
            work.add(target);
          }
        }
      }
    }
    return inner;
  }

  /**
   * Orders by reversing a depth-first walk's post-order: each keeper comes before what it keeps,
   * and a cycle is ended where a walk enters it. That is at its newest, unless one of them is only
   * kept as a maker: it may have adopted what it made, and must then be the first to go.
   */
  static List<Life> keepersFirst(Collection<Life> lives) {
    List<Life> starts = new ArrayList<>(lives);
    Set<Life> given = new HashSet<>();
    for (Life life : lives) {
      for (KeptSet.Edge edge : edges(life)) {
        given.addAll(edge.isMaker ? List.of() : edge.targets);
      }
    }
    starts.sort(
        Comparator.<Life, Boolean>comparing(given::contains)
            .thenComparingLong(life -> -life.serial));
    Set<Life> unvisited = new HashSet<>(lives);
    List<Life> finished = new ArrayList<>();
    Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(null, starts.iterator())));
    while (true) {
      Visit visit = path.element();
      if (visit.targets.hasNext()) {
        Life next = visit.targets.next();
        if (unvisited.remove(next)) {
          path.push(new Visit(next, targets(next).iterator()));
        }
      } else if (visit.life == null) {
        return finished.reversed();
      } else {
        finished.add(path.pop().life);
      }
    }
  }

  private record Visit(Life life, Iterator<Life> targets) {}

  private static Collection<KeptSet.Edge> edges(Life life) {
    KeptSet keeps = life.keeps();
    return keeps == null ? List.of() : keeps.edges().values();
  }

  static List<Life> targets(Life life) {
    KeptSet keeps = life.keeps();
    return keeps == null ? List.of() : keeps.targets();
  }
}
