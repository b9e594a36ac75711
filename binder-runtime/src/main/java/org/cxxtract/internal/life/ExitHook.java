package org.cxxtract.internal.life;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.cxxtract.internal.life.heap.HeapWatch;

/** At exit, runs the destructors that {@code close()} asked for and that keepers put off. */
public final class ExitHook implements Runnable {
  private static final AtomicBoolean ARMED = new AtomicBoolean();

  /** With tracing on, how many objects were left unclosed, by their class and origin. */
  private static final Map<String, Integer> UNCLOSED = new ConcurrentHashMap<>();

  private ExitHook() {}

  public static void arm() {
    if (!ARMED.get() && !ARMED.getAndSet(true)) {
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(new ExitHook(), "cxxtract exit"));
      } catch (IllegalStateException exiting) {
        // The close came from another hook, and keepers may still be in use there.
        return;
      }
    }
  }

  @Override
  public void run() {
    List<Life> lives = Reaper.remaining();
    List<Life> waiting = new ArrayList<>();
    for (Life life : lives) {
      if (life.destructor != null && life.isClosed() && !life.isGarbage()) {
        waiting.add(life);
      } else if (!life.isClosed()) {
        noteUnclosed(life);
      }
    }
    UNCLOSED.forEach(
        (report, count) -> System.err.println("cxxtract: never closed: " + count + " " + report));
    List<Life> keepers = keepersOf(waiting, lives);
    for (Life keeper : keepers) {
      keeper.close("was closed at exit");
    }
    synchronized (KeepGraph.LOCK) {
      keepers = Cycles.keepersFirst(keepers);
    }
    // Their threads will not call again, so garbage is not left to them.
    for (Life life : keepers) {
      if (life.keepers() > 0 && life.type != null && life.type.isHeapWatched()) {
        destroyUnderKeeper(life);
      } else {
        Destruction.force(life);
      }
    }
  }

  /** A static object cannot go first. It may yet call what it keeps, or delete it. */
  private static void destroyUnderKeeper(Life life) {
    boolean wasThere = !life.hasLeftHeap();
    HeapWatch.withholdMemory(true);
    try {
      Destruction.force(life);
      if (wasThere && life.hasLeftHeap() && life.type.isPolymorphic()) {
        HeapWatch.disarm(life.address, life.type.size());
      }
    } finally {
      HeapWatch.withholdMemory(false);
    }
  }

  /** Says where an object was made that Java owned and did not close. */
  static void noteUnclosed(Life life) {
    if (life.is(Life.State.OWNED) && life.extras != null && life.extras.madeAt != null) {
      StringBuilder report = new StringBuilder(life.typeName() + ", made");
      for (StackTraceElement frame : life.extras.madeAt.getStackTrace()) {
        report.append("\n\tat ").append(frame);
      }
      UNCLOSED.merge(report.toString(), 1, Integer::sum);
    }
  }

  /** Lists some lives, and all that keep them, however indirectly. */
  private static List<Life> keepersOf(List<Life> kept, List<Life> lives) {
    Map<Life, List<Life>> keepers = new HashMap<>();
    synchronized (KeepGraph.LOCK) {
      for (Life life : lives) {
        for (Life target : Cycles.targets(life)) {
          keepers.computeIfAbsent(target, unused -> new ArrayList<>()).add(life);
        }
      }
    }
    Set<Life> found = new HashSet<>();
    Deque<Life> work = new ArrayDeque<>(kept);
    for (Life life = work.poll(); life != null; life = work.poll()) {
      if (found.add(life)) {
        work.addAll(keepers.getOrDefault(life, List.of()));
      }
    }
    return new ArrayList<>(found);
  }
}
