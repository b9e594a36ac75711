package org.cxxtract.internal.life;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.internal.Key;
import org.cxxtract.internal.Latch;
import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.memory.Lock;

/**
 * The time in which a view is valid, where that can end before its owner does. A lease is open, or
 * has ended with a reason, and may have a probe that {@link Guard} asks at each use.
 *
 * <p>Two wrappers of one address have no root in common, and an object for each would slow every
 * walk. So the lease that every view has on its own address is no instance of this class, only the
 * {@linkplain Generations generation} in its handle. The heap ends that, or {@link #endRange}.
 */
public final class Lease extends Handle {
  /** Whether Java has ended any range. Until then, compiled code does not look at lenders. */
  static final Latch HAS_ENDED_RANGE = new Latch();

  /** By container, because two wrappers of one container need not share a root. */
  private static final Map<Key, WeakReference<Lease>> ELEMENTS = new ConcurrentHashMap<>();

  private static final int MIN_SWEEP = 1024;
  private static final Lock LOCK = new Lock();
  private static int sweepAt = MIN_SWEEP;

  /** Tells whether a lease still holds. */
  public interface Probe {
    /** Returns null if it does, and else why not. */
    String ending();
  }

  private Lease() {
    life = new Life(this, Life.State.LEASE, Life.NONE, ThreadState.current());
  }

  public static Lease open() {
    return new Lease();
  }

  /**
   * Returns a lease that also ends when a probe says so. The view's other lenders are open then.
   */
  public static Lease open(Probe probe) {
    Lease lease = new Lease();
    lease.life.extras().probe = probe;
    lease.life.watch();
    return lease;
  }

  /** Makes a new view, if it is a handle, end with this. */
  public void lendTo(Object view) {
    Borrowing.lend(this, view);
  }

  /** Makes its views throw, and say why. */
  public void end(String why) {
    Closing.end(life, why);
  }

  /** Makes a new view end when Java restructures its container. */
  public static void lendElement(Object container, Object view) {
    if (container instanceof Wrapper wrapper && view instanceof Handle element) {
      element.isHeld = true;
      Borrowing.lend(wrapper, element);
      ofElements(keyOf(wrapper)).lendTo(element);
    }
  }

  public static void endElements(Object container) {
    if (!ELEMENTS.isEmpty() && container instanceof Wrapper wrapper) {
      WeakReference<Lease> known = ELEMENTS.remove(keyOf(wrapper));
      Lease lease = known == null ? null : known.get();
      if (lease != null) {
        lease.end("its container has changed since");
      }
    }
  }

  /**
   * Ends the views from one address up to another, and what was borrowed from them. It must come
   * before the change, as new objects may then have those addresses.
   */
  public static void endRange(long start, long end) {
    try (var _ = LOCK.hold()) {
      if (start < end) {
        HAS_ENDED_RANGE.set();
        Generations.end(start, end);
        VarHandle.releaseFence();
        clock++;
      }
    }
  }

  /** The same for an object. */
  public static void endObject(Wrapper object) {
    endRange(object.address - object.offsetInWhole, endOf(object));
  }

  /** C may allocate less than a struct's size, as it does for a {@code dirent}. */
  public static long endOf(Wrapper object) {
    return object.address + (object.type.isPlain() ? 1 : Math.max(1, object.type.size()));
  }

  /** It names the class, which it must not keep from being unloaded. */
  private static Key keyOf(Wrapper container) {
    return new Key(container.type.name(), null, container.address);
  }

  private static Lease ofElements(Key container) {
    try (var _ = LOCK.hold()) {
      WeakReference<Lease> known = ELEMENTS.get(container);
      Lease lease = known == null ? null : known.get();
      if (lease == null) {
        lease = open();
        ELEMENTS.put(container, new WeakReference<>(lease));
        if (ELEMENTS.size() >= sweepAt) {
          ELEMENTS.values().removeIf(entry -> entry.refersTo(null));
          sweepAt = Math.max(MIN_SWEEP, 2 * ELEMENTS.size());
        }
      }
      return lease;
    }
  }
}
