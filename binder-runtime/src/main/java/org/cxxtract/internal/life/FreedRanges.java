package org.cxxtract.internal.life;

import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.TreeMap;
import org.cxxtract.internal.Latch;

/**
 * The borrowed memory that Java has lately freed, for the handles that no life can tell. The
 * allocator reuses addresses, so a handle is stale only if the freeing came after it was last known
 * to be good. Each freeing must therefore be noted before it happens.
 */
public final class FreedRanges {
  /** How many of the latest freeings are remembered, at least. */
  public static final int REMEMBERED = 1 << 16;

  /** Whether there has been a freeing. Until then, compiled code has no test for stale handles. */
  static final Latch ANY = new Latch();

  /** Older times could not be compared, as the clock overflows. */
  private static final int MAX_AGE = 1 << 30;

  private static final int BLOCK_BITS = 7;

  /** When memory with each hash was last freed, to spare most handles the lock. */
  private static final int[] LATEST = new int[4096];

  /** By their starts. They do not overlap. */
  private static final TreeMap<Long, Range> RANGES = new TreeMap<>();

  private record Range(long end, int time) {}

  private FreedRanges() {}

  /** Notes that an object is about to be freed. */
  public static void note(Wrapper object) {
    note(object.address - object.offsetInWhole, endOf(object));
  }

  /** C may allocate less than a struct's size, as it does for a {@code dirent}. */
  public static long endOf(Wrapper object) {
    return object.address + (object.type.isPlain() ? 1 : Math.max(1, object.type.size()));
  }

  /** Notes that the bytes from one address up to another are about to be freed. */
  public static synchronized void note(long start, long end) {
    if (start >= end) {
      return;
    }
    ANY.set();
    int now = Handle.clock + 1;
    Range former = RANGES.put(start, new Range(end, now));
    if (former == null || former.end != end) {
      trimAround(start, end, former);
    }
    long first = start >>> BLOCK_BITS;
    long last = Math.min((end - 1) >>> BLOCK_BITS, first + LATEST.length);
    for (long block = first; block <= last; block++) {
      LATEST[(int) block & (LATEST.length - 1)] = now;
    }
    VarHandle.releaseFence();
    Handle.clock = now;
    if (now % REMEMBERED == 0) {
      int horizon = RANGES.size() > REMEMBERED ? REMEMBERED : MAX_AGE;
      RANGES.values().removeIf(range -> now - range.time >= horizon);
    }
  }

  /** Leaves of the older ranges what lies outside a new one, which may have displaced one. */
  private static void trimAround(long start, long end, Range displaced) {
    Range last = displaced;
    Map.Entry<Long, Range> below = RANGES.lowerEntry(start);
    if (below != null && below.getValue().end > start) {
      last = below.getValue();
      RANGES.put(below.getKey(), new Range(start, last.time));
    }
    for (Long key = RANGES.higherKey(start); key != null && key < end; ) {
      last = RANGES.remove(key);
      key = RANGES.higherKey(key);
    }
    if (last != null && last.end > end) {
      RANGES.put(end, last);
    }
  }

  /**
   * Returns whether a handle's memory, or that of what it borrows from, was freed after a time. It
   * takes the handle in parts, so that the JIT need not allocate a passing view.
   *
   * @param address 0 for a plain value
   */
  static boolean reaches(long address, Life life, Handle lender, int time) {
    VarHandle.acquireFence();
    if (isFreed(address, life, time)) {
      return true;
    }
    Life last = life;
    for (Handle link = lender; link != null; link = link.lender$()) {
      if (!link.isValue && isFreed(link.address, link.life, link.goodAt)) {
        return true;
      }
      last = link.life;
    }
    for (Life other : last == null ? Life.NONE : last.lenders) {
      if (other.type != null && isFreed(other.address, other, time)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isFreed(long address, Life life, int time) {
    return LATEST[(int) (address >>> BLOCK_BITS) & (LATEST.length - 1)] - time > 0
        && (life == null || (life.kind != Life.Kind.OWNED && life.kind != Life.Kind.VALUE))
        && isInRange(address, time);
  }

  private static synchronized boolean isInRange(long address, int time) {
    Map.Entry<Long, Range> below = RANGES.floorEntry(address);
    return below != null && address < below.getValue().end && below.getValue().time - time > 0;
  }
}
