package org.cxxtract.internal.life;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.heap.HeapWatch;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.process.AfterHooks;
import org.cxxtract.internal.process.OtherThreads;

/**
 * Runs the destructors that {@code close()} asked for and that a keeper or a call put off. It does
 * so after the program's own shutdown hooks, and spares what a daemon thread still needs.
 */
public final class ExitHook {
  private static final String ENDING = "was closed at exit";
  private static final Duration TIME_FOR_CALLS = Duration.ofSeconds(1);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

  /** A call that never returns may hold a lock that a destructor waits for. */
  private static final Duration TIME_BESIDE_CALLS = Duration.ofSeconds(20);

  /** Closed by the program, and not yet through their destructors. */
  private static final Set<Life> WAITING = ConcurrentHashMap.newKeySet();

  /** With tracing on, how many objects were left unclosed, by their class and origin. */
  private static final Map<String, Integer> UNCLOSED = new ConcurrentHashMap<>();

  private static final Lock LOCK = new Lock();
  private static AfterHooks hook;

  private final List<Life> lives = Reaper.remaining();

  /** Those of each life that Java knows the end of, once for each time that they keep it. */
  private final Map<Life, List<Life>> keepers = new HashMap<>();

  private ExitHook() {
    try (var _ = KeepGraph.LOCK.hold()) {
      for (Life life : lives) {
        for (Life target : Cycles.targets(life)) {
          keepers.computeIfAbsent(target, unused -> new ArrayList<>()).add(life);
        }
      }
    }
  }

  /** Sees to it that a life which the program has closed is destroyed, at exit if not before. */
  static void await(Life life) {
    WAITING.add(life);
    arm();
    if (life.isDestroyed()) {
      forget(life);
    }
  }

  /** Hears that a life's destructor has run. With nothing left to do, the hook goes. */
  static void forget(Life life) {
    if (!WAITING.isEmpty() && WAITING.remove(life) && !Traces.ENABLED) {
      try (var _ = LOCK.hold()) {
        if (hook != null && WAITING.isEmpty()) {
          hook.disarm();
        }
      }
    }
  }

  public static void arm() {
    try (var _ = LOCK.hold()) {
      if (hook == null) {
        hook = new AfterHooks(() -> new ExitHook().run(), HeapWatch::runThreadAfterHooks);
      }
      hook.arm();
    }
  }

  private void run() {
    reportUnclosed();
    Set<Life> waiting = new HashSet<>(WAITING);
    Set<Life> involved = reach(waiting, this::keepersOf);
    involved.forEach(ExitHook::reserve);
    List<Life> busy = awaitCalls(involved);
    List<Life> doomed;
    try (var _ = KeepGraph.LOCK.hold()) {
      waiting.removeAll(reach(busy, Cycles::targets));
      doomed = Cycles.keepersFirst(reach(waiting, this::keepersOf));
    }
    if (doomed.isEmpty()) {
      return;
    }
    boolean hasCalls = callsOnJavasObjects() > 0 || OtherThreads.now().inCalls() > 0;
    if (hasCalls) {
      // A keeper may delete what it has adopted, though a call is using that.
      HeapWatch.spareFreedMemory();
    }
    Thread destroyer = new Thread(() -> doomed.forEach(ExitHook::destroy), "cxxtract destructors");
    destroyer.start();
    boolean mayBlock = hasCalls || ThreadState.current().isInCallback();
    AfterHooks.await(destroyer, mayBlock ? TIME_BESIDE_CALLS.toMillis() : 0);
  }

  /**
   * Counts exit as a keeper, since the JVM would not wait for a destructor on another thread. The
   * next call closes the life, unless it is part of one that has begun.
   */
  private static void reserve(Life life) {
    life.addKeepers(1);
    Lease.Probe earlier = life.extras().probe != null ? life.extras.probe : () -> null;
    life.extras.probe = () -> ThreadState.current().isInCallback() ? earlier.ending() : ENDING;
    life.watch();
  }

  /** Closes lives as their calls end, and lists those that are in use when the time is up. */
  private List<Life> awaitCalls(Set<Life> involved) {
    long deadline = System.nanoTime() + TIME_FOR_CALLS.toNanos();
    while (!involved.isEmpty()) {
      OtherThreads threads = OtherThreads.now();
      // The calls under a callback that exits will never go on.
      boolean areFrozen = threads.inCalls() == 0 && ThreadState.current().isInCallback();
      // A call that no life counts is on one of C++'s own objects.
      boolean isCppBusy = threads.isAnyInStaticCall() || threads.inCalls() > callsOnJavasObjects();
      List<Life> busy = new ArrayList<>();
      for (Life life : involved) {
        if (life.calls() == 0) {
          life.close(ENDING);
        }
        boolean isInUse = (!life.isIdle() && !areFrozen) || (isCppBusy && isKeptByCpp(life));
        if (life.isDestroyed() ? WAITING.contains(life) : isInUse) {
          busy.add(life);
        }
      }
      if (busy.isEmpty() || System.nanoTime() - deadline > 0) {
        return busy;
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    return List.of();
  }

  /** Returns the fewest that there can be, as one call counts in each object that it takes. */
  private int callsOnJavasObjects() {
    return lives.stream().mapToInt(Life::calls).max().orElse(0);
  }

  private boolean isKeptByCpp(Life reserved) {
    return reserved.keepers() - 1 > keepersOf(reserved).size();
  }

  private List<Life> keepersOf(Life life) {
    return keepers.getOrDefault(life, List.of());
  }

  /** A keeper that cannot go first may yet call what it keeps, or delete it. */
  private static void destroy(Life reserved) {
    if (reserved.keepers() == 1 || reserved.type == null || !reserved.type.isHeapWatched()) {
      Destruction.force(reserved);
      return;
    }
    boolean wasThere = !reserved.hasLeftHeap();
    HeapWatch.withholdMemory(true);
    try {
      Destruction.force(reserved);
      if (wasThere && reserved.hasLeftHeap() && reserved.type.isPolymorphic()) {
        HeapWatch.disarm(reserved.address, reserved.type.size());
      }
    } finally {
      HeapWatch.withholdMemory(false);
    }
  }

  /** Lists some lives, and all that steps lead to from there. */
  private static Set<Life> reach(Collection<Life> starts, Function<Life, List<Life>> step) {
    Set<Life> found = new HashSet<>();
    Deque<Life> work = new ArrayDeque<>(starts);
    for (Life life = work.poll(); life != null; life = work.poll()) {
      if (found.add(life)) {
        work.addAll(step.apply(life));
      }
    }
    return found;
  }

  private void reportUnclosed() {
    for (Life life : lives) {
      if (!life.isClosed()) {
        noteUnclosed(life);
      }
    }
    UNCLOSED.forEach(
        (report, count) -> System.err.println("cxxtract: never closed: " + count + " " + report));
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
}
