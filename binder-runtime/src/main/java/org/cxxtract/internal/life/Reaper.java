package org.cxxtract.internal.life;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.cxxtract.internal.life.pressure.MemoryPressure;
import org.cxxtract.internal.life.threads.Gate;
import org.cxxtract.internal.life.threads.Watcher;

/** The daemon that hears from the collector, and that sees to garbage for which no thread comes. */
public final class Reaper extends Watcher implements MemoryPressure.Objects {
  static final Reaper INSTANCE = new Reaper();
  static final MemoryPressure PRESSURE = new MemoryPressure(INSTANCE);

  private static final int BATCH = 4096;
  private static final int TICKS_TO_TIDY = 20;

  private final Set<Runnable> polled = ConcurrentHashMap.newKeySet();

  /** What the thread that has forced a collection waits for, or null. */
  private final AtomicReference<Gate> request = new AtomicReference<>();

  private int ticks;

  private Reaper() {
    super("cxxtract reaper");
  }

  /** Has a life destroyed once its handle is unreachable. No lock may be held. */
  public static void track(Life life, ThreadState thread) {
    if (register(life, thread) && !thread.isReaping) {
      PRESSURE.noteObject(thread.id + thread.registry.size());
    }
  }

  /** The same under a lock. Returns whether the thread's objects are piling up. */
  static boolean register(Life life, ThreadState thread) {
    boolean isMore = thread.registry.add(life);
    INSTANCE.wake();
    return isMore;
  }

  /** Runs something at each tick, for events that C++ cannot report. The reaper stays meanwhile. */
  public static void startPolling(Runnable poll) {
    INSTANCE.polled.add(poll);
    INSTANCE.wake();
  }

  public static void stopPolling(Runnable poll) {
    INSTANCE.polled.remove(poll);
  }

  /** Lists every tracked life that is not destroyed. */
  public static List<Life> remaining() {
    List<Life> lives = new ArrayList<>();
    ThreadState.forEachLife(lives::add);
    return lives;
  }

  /** Closes a life if it is tracked and its handle is gone, and lists it if that is news. */
  private static void condemn(Life life, List<Life> garbage) {
    if (life.serial != 0 && !life.isDestroyed() && !life.isGarbage() && life.refersTo(null)) {
      life.closeAsGarbage();
      garbage.add(life);
    }
  }

  @Override
  protected void hear(Reference<?> first) {
    ThreadState.current().isReaping = true;
    List<Life> garbage = new ArrayList<>();
    Reference<?> next = first;
    for (int heard = 1; next != null; heard++) {
      if (next instanceof Life life) {
        condemn(life, garbage);
      }
      next = heard < BATCH ? queue.poll() : null;
    }
    GarbageInbox.destroy(garbage);
    Gate done = request.getAndSet(null);
    if (done != null) {
      try {
        destroyAllGarbage();
      } finally {
        done.open();
      }
    }
  }

  /** The collector reports garbage one by one, and says nothing when it has finished. */
  private static void destroyAllGarbage() {
    List<Life> garbage = new ArrayList<>();
    ThreadState.forEachLife(life -> condemn(life, garbage));
    GarbageInbox.destroy(garbage);
    GarbageInbox.relieve(true);
    Owners.retry(true);
    GarbageInbox.relieve(true); // what the retry has sent back
    ThreadState.tidy();
  }

  @Override
  protected void tick() {
    ThreadState.current().isReaping = true;
    BorrowedKeepers.poll();
    for (Runnable poll : polled) {
      poll.run();
    }
    Owners.retry(false);
    GarbageInbox.relieve(false);
    if (++ticks % TICKS_TO_TIDY == 0) {
      ThreadState.tidy();
    }
  }

  @Override
  protected boolean hasWork() {
    return !polled.isEmpty()
        || !GarbageInbox.isEmpty()
        || Owners.hasWaiting()
        || BorrowedKeepers.hasHolds();
  }

  @Override
  protected boolean prepareToRest() {
    return ThreadState.tidy();
  }

  @Override
  public long countOpen() {
    long[] open = {0};
    ThreadState.forEachLife(life -> open[0] += life.isGarbage() ? 0 : 1);
    return open[0];
  }

  @Override
  public long countThreads() {
    return ThreadState.count();
  }

  @Override
  public long countCollected() {
    return Destruction.collected();
  }

  /** This thread sees to its own garbage first, which it can do even if the reaper is held up. */
  @Override
  public void destroyGarbage() {
    ThreadState thread = ThreadState.current();
    Gate done = new Gate();
    thread.isReaping = true;
    try {
      List<Life> garbage = new ArrayList<>();
      thread.registry.forEach(
          life -> {
            if (life.user == thread) {
              condemn(life, garbage);
            }
          });
      GarbageInbox.destroy(garbage);
      request.set(done);
      signal();
      PRESSURE.await(done);
    } finally {
      thread.isReaping = false;
    }
    thread.isPressed = true;
    GarbageInbox.open(thread);
    thread.isPressed = false;
    thread.registry.sweep();
  }
}
