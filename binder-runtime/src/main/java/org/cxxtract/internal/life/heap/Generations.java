package org.cxxtract.internal.life.heap;

import static org.cxxtract.internal.life.heap.Regions.GRANULE;
import static org.cxxtract.internal.life.heap.Regions.GRANULES;
import static org.cxxtract.internal.life.heap.Regions.HEAP_PLANES;
import static org.cxxtract.internal.life.heap.Regions.JAVAS_MEMORY;
import static org.cxxtract.internal.life.heap.Regions.JAVA_PLANES;
import static org.cxxtract.internal.life.heap.Regions.MARKS;
import static org.cxxtract.internal.life.heap.Regions.MOVING;
import static org.cxxtract.internal.life.heap.Regions.NOTED;
import static org.cxxtract.internal.life.heap.Regions.RETIRED;
import static org.cxxtract.internal.life.heap.Regions.UNMARKED;
import static org.cxxtract.internal.life.heap.Regions.granuleOf;
import static org.cxxtract.internal.life.heap.Regions.offsetBit;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.Platform;
import org.cxxtract.internal.platform.spi.Processor;

/**
 * Tells whether what was at an address has ended since some time, even if a new object is there.
 *
 * <p>Each page has a clock, which it may share, and whose <i>generation</i> advances when anything
 * that Java points at ends there. That address is stamped with the new generation. Whoever keeps an
 * address {@linkplain #note notes} it, with the generation of that moment. A use then only compares
 * the clock, which is in the cache, and looks for a stamp if that has advanced.
 *
 * <p>The hooks in {@code cxxtract/heap/} stamp what a library frees, and Java what it knows to end
 * without reaching the heap. The stamps are in {@link Regions}.
 */
public final class Generations {
  /** Two things that C++ can free apart must not share one. */
  public static final long WORD = 8;

  private static final int ADDRESS_BITS = 48;

  // Offsets in the table and in a clock, as generations.h has them.
  private static final long CLOCKS = 16;
  static final long DIRECTORIES = CLOCKS + (1 << 16);
  private static final long LAST_MOVE = 8;

  static final long TABLE = HeapWatch.sharedTableOrNew(DIRECTORIES + Regions.ENTRIES * Long.BYTES);

  /**
   * Regions that were used lately. Reading a segment takes much of the JIT's budget for inlining.
   */
  private static final Known[] KNOWN = new Known[1 << 14];

  private static final int MAX_NUMBER_REGIONS = 64;
  private static final AtomicInteger NUMBER_REGIONS = new AtomicInteger();

  private record Known(long number, long offsets, ByteBuffer marks) {
    boolean covers(long address) {
      return number == address >>> 16 && (offsets & offsetBit(address)) != 0;
    }
  }

  private Generations() {}

  /**
   * Has the end of what is at an address noticed.
   *
   * @return a key, which is the address below its clock's offset; or 0, whose clock stands still
   */
  public static long note(long address) {
    Known known = KNOWN[placeOf(address)];
    if (known == null || !known.covers(address)) {
      known = learn(address);
      if (known == null) {
        return 0;
      }
    }
    int granule = (int) granuleOf(address);
    byte mark = known.marks.get(granule);
    if (Processor.IS_WEAKLY_ORDERED) {
      // The caller reads the clock next, which must be no older than the mark.
      VarHandle.acquireFence();
    }
    if (mark == UNMARKED) {
      known.marks.put(granule, NOTED);
    } else if (mark == MOVING || mark == RETIRED) {
      markSlowly(known.marks, address);
    }
    return keyOf(address);
  }

  private static void markSlowly(ByteBuffer marks, long address) {
    int granule = (int) granuleOf(address);
    byte mark = marks.get(granule);
    while (mark == MOVING || mark == RETIRED) {
      if (mark == RETIRED) {
        Regions.open(address);
      } else {
        // The former block at this address is about to be stamped, which must come first.
        LockSupport.parkNanos(1000);
      }
      VarHandle.acquireFence();
      mark = marks.get(granule);
    }
    VarHandle.acquireFence();
    if (mark == UNMARKED) {
      marks.put(granule, NOTED);
    }
  }

  public static long addressOf(long key) {
    return key & ((1L << ADDRESS_BITS) - 1);
  }

  /** Returns the present generation of a key. */
  public static long now(long key) {
    return (long) Memory.LONG.get(Memory.ALL, clockOf(key));
  }

  /** Returns whether what was at a key in some generation has ended, in any way. */
  public static boolean hasEnded(long key, long generation) {
    return hasLeftHeap(key, generation) || wasEndedByJava(key, generation);
  }

  /** Returns whether it has been freed, or moved by {@code realloc}. */
  public static boolean hasLeftHeap(long key, long generation) {
    return now(key) != generation && isStampedByHeap(key, generation);
  }

  private static boolean isStampedByHeap(long key, long generation) {
    long region = Regions.find(key);
    if (stampOf(region, key & -WORD, HEAP_PLANES) > generation) {
      return true;
    }
    VarHandle.acquireFence();
    return Regions.wasRetiredSince(region, key, generation);
  }

  /** Returns whether it has been freed, and surely has not gone on at another address. */
  public static boolean isFreed(long key, long generation) {
    return hasLeftHeap(key, generation) && Memory.getLong(clockOf(key) + LAST_MOVE) <= generation;
  }

  /** Returns whether {@link #end} has covered it. */
  public static boolean wasEndedByJava(long key, long generation) {
    return now(key) != generation && stampOf(Regions.find(key), key, JAVA_PLANES) > generation;
  }

  /** Ends what lies from one address up to another, though its memory may stay. */
  public static void end(long start, long end) {
    stamp(start, end, JAVA_PLANES);
  }

  /** Has the hooks ignore a {@code free} or {@code delete} of whole granules that are Java's. */
  public static void reserve(long start, long end) {
    mark(start, end, JAVAS_MEMORY);
  }

  /** Undoes {@link #reserve}, before Java frees the memory. */
  public static void giveBack(long start, long end) {
    stamp(start, end, HEAP_PLANES);
    mark(start, end, UNMARKED);
  }

  /** Returns the least size for {@link #reserve} that covers some bytes. */
  public static long roundUp(long size) {
    return Memory.alignUp(size, GRANULE);
  }

  private static long stampOf(long region, long key, long planes) {
    VarHandle.acquireFence();
    long plane = Memory.getLong(region + planes + Regions.planeOffset(key));
    return plane == 0 ? 0 : Memory.getLong(plane + granuleOf(key) * Long.BYTES);
  }

  private static void stamp(long start, long end, long planes) {
    long from = start;
    while (from < end && from >>> ADDRESS_BITS == 0) {
      long region = Regions.find(from);
      long next = region == 0 ? endOfRegion(from) : (from | (Regions.PAGE - 1)) + 1;
      if (region != 0) {
        stampInPage(region, from, Math.min(end, next), planes);
      }
      from = next;
    }
  }

  private static void stampInPage(long region, long start, long end, long planes) {
    long key = keyOf(start);
    long generation = now(key) + 1;
    boolean hasStamped = false;
    long offsets =
        planes == HEAP_PLANES
            ? Memory.getLong(region + Regions.PLANE_MASK)
            : Regions.offsets(start);
    for (long mask = offsets; mask != 0; mask &= mask - 1) {
      long first = start + ((Long.numberOfTrailingZeros(mask) - start) & (GRANULE - 1));
      long plane = 0;
      for (long address = first; address < end; address += GRANULE) {
        if (Regions.isMarked(Memory.getByte(region + MARKS + granuleOf(address)))) {
          plane = plane != 0 ? plane : Regions.makePlane(region + planes, first);
          Memory.putLong(plane + granuleOf(address) * Long.BYTES, generation);
          hasStamped = true;
        }
      }
    }
    if (hasStamped) {
      long unused = (long) Regions.Atomic.LONG.getAndAdd(Memory.ALL, clockOf(key), 1L);
    }
  }

  private static void mark(long start, long end, byte mark) {
    for (long from = start; from < end; from = endOfRegion(from)) {
      long region = Regions.find(from);
      if (region == 0 || Memory.getByte(region + MARKS + granuleOf(from)) == RETIRED) {
        region = Regions.open(from);
      }
      long marks = region + MARKS + granuleOf(from);
      Memory.ALL.asSlice(marks, (Math.min(end, endOfRegion(from)) - from) / GRANULE).fill(mark);
    }
  }

  /** Returns null for a handle that is only a number, once such numbers have taken some room. */
  private static Known learn(long address) {
    if (address >>> ADDRESS_BITS != 0) {
      return null;
    }
    long region = Regions.find(address);
    if (region == 0 && !Platform.SYSTEM.isMapped(address)) {
      if (NUMBER_REGIONS.get() >= MAX_NUMBER_REGIONS) {
        return null;
      }
      NUMBER_REGIONS.incrementAndGet();
    }
    if (region == 0 || (Regions.offsets(address) & offsetBit(address)) == 0) {
      region = Regions.addOffset(address);
    }
    VarHandle.acquireFence();
    ByteBuffer marks = Memory.ALL.asSlice(region + MARKS, GRANULES).asByteBuffer();
    Known known = new Known(address >>> 16, Regions.offsets(address), marks);
    KNOWN[placeOf(address)] = known;
    return known;
  }

  private static int placeOf(long address) {
    return (int) (address >>> 16 ^ address >>> 26) & (KNOWN.length - 1);
  }

  static long keyOf(long address) {
    long index = Math.max(1, ((address >>> 12) * 0x9E3779B97F4A7C15L) >>> 52);
    return index << 52 | address;
  }

  /** Returns the address of a key's present generation. */
  public static long clockOf(long key) {
    return TABLE + CLOCKS + (key >>> ADDRESS_BITS);
  }

  private static long endOfRegion(long address) {
    return (address | (Regions.SIZE - 1)) + 1;
  }
}
