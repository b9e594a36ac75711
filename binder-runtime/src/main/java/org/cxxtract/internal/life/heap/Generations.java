package org.cxxtract.internal.life.heap;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.Platform;

/**
 * Tells whether what was at an address has ended since some time, even if a new object is there.
 *
 * <p>Each page has a clock, which it may share, and whose <i>generation</i> advances when anything
 * that Java points at ends there. That address is stamped with the new generation. Whoever keeps an
 * address {@linkplain #note notes} it, with the generation of that moment. A use then only compares
 * the clock, which is in the cache, and looks for a stamp if that has advanced.
 *
 * <p>The hooks in {@code cxxtract/heap/} stamp what a library frees, and Java what it knows to end
 * without reaching the heap. {@code generations.h} has the layout. The table only grows, so that no
 * reader needs a lock.
 */
public final class Generations {
  /** Two things that C++ can free apart must not share one. */
  public static final long WORD = 8;

  private static final long GRANULE = 16;
  private static final long PAGE = 1 << 12;
  private static final long REGION = 1 << 16;
  private static final long GRANULES = REGION / GRANULE;
  private static final long ENTRIES = 1 << 16;
  private static final int ADDRESS_BITS = 48;

  // Offsets in the table, in a clock, and in a region, whose last two parts are Java's alone: it
  // stamps each byte that it has noted, and the hooks only words.
  private static final long CLOCKS = 16;
  private static final long DIRECTORIES = CLOCKS + (1 << 16);
  private static final long LAST_MOVE = 8;
  private static final long HEAP_PLANES = 0;
  private static final long PLANE_MASK = GRANULE * Long.BYTES;
  private static final long MARKS = PLANE_MASK + Long.BYTES;
  private static final long OFFSETS = MARKS + GRANULES + Long.BYTES;
  private static final long JAVA_PLANES = OFFSETS + Long.BYTES;

  private static final byte UNMARKED = 0;
  private static final byte NOTED = 1;
  private static final byte JAVAS_MEMORY = 2;
  private static final byte MOVING = 3;

  /** Copies of the runtime share the table, and a literal is one object in every class loader. */
  private static final Object LOCK = "org.cxxtract generations";

  static final long TABLE = HeapWatch.sharedTableOrNew(DIRECTORIES + ENTRIES * Long.BYTES);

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

  /** It is slow to make, and most programs never need it. */
  private static final class Atomic {
    static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();
  }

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
    if (mark == UNMARKED) {
      known.marks.put(granule, NOTED);
    } else if (mark == MOVING) {
      awaitMove(known.marks, granule);
    }
    return keyOf(address);
  }

  /** The former block at this address is about to be stamped, which must come first. */
  private static void awaitMove(ByteBuffer marks, int granule) {
    do {
      LockSupport.parkNanos(1000);
      VarHandle.acquireFence();
    } while (marks.get(granule) == MOVING);
    VarHandle.acquireFence();
  }

  public static long addressOf(long key) {
    return key & ((1L << ADDRESS_BITS) - 1);
  }

  /** Returns the present generation of a key. */
  public static long now(long key) {
    return Memory.getLong(clockOf(key));
  }

  /** Returns whether what was at a key in some generation has ended, in any way. */
  public static boolean hasEnded(long key, long generation) {
    return hasLeftHeap(key, generation) || wasEndedByJava(key, generation);
  }

  /** Returns whether it has been freed, or moved by {@code realloc}. */
  public static boolean hasLeftHeap(long key, long generation) {
    return now(key) != generation && stampOf(key & -WORD, HEAP_PLANES) > generation;
  }

  /** Returns whether it has been freed, and surely has not gone on at another address. */
  public static boolean isFreed(long key, long generation) {
    return hasLeftHeap(key, generation) && Memory.getLong(clockOf(key) + LAST_MOVE) <= generation;
  }

  /** Returns whether {@link #end} has covered it. */
  public static boolean wasEndedByJava(long key, long generation) {
    return now(key) != generation && stampOf(key, JAVA_PLANES) > generation;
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

  private static long stampOf(long key, long planes) {
    VarHandle.acquireFence();
    long plane = Memory.getLong(regionOf(key) + planes + planeOffset(key));
    return plane == 0 ? 0 : Memory.getLong(plane + granuleOf(key) * Long.BYTES);
  }

  private static void stamp(long start, long end, long planes) {
    long from = start;
    while (from < end && from >>> ADDRESS_BITS == 0) {
      long region = regionOf(from);
      long next = region == 0 ? endOfRegion(from) : (from | (PAGE - 1)) + 1;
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
    long offsets = Memory.getLong(region + (planes == HEAP_PLANES ? PLANE_MASK : OFFSETS));
    for (long mask = offsets; mask != 0; mask &= mask - 1) {
      long first = start + ((Long.numberOfTrailingZeros(mask) - start) & (GRANULE - 1));
      long plane = 0;
      for (long address = first; address < end; address += GRANULE) {
        if (Memory.getByte(region + MARKS + granuleOf(address)) != UNMARKED) {
          plane = plane != 0 ? plane : makePlane(region + planes, first);
          Memory.putLong(plane + granuleOf(address) * Long.BYTES, generation);
          hasStamped = true;
        }
      }
    }
    if (hasStamped) {
      long unused = (long) Atomic.LONG.getAndAdd(Memory.ALL, clockOf(key), 1L);
    }
  }

  private static void mark(long start, long end, byte mark) {
    for (long from = start; from < end; from = endOfRegion(from)) {
      long region = regionOf(from);
      long marks = (region != 0 ? region : makeRegion(from)) + MARKS + granuleOf(from);
      Memory.ALL.asSlice(marks, (Math.min(end, endOfRegion(from)) - from) / GRANULE).fill(mark);
    }
  }

  private static long regionOf(long address) {
    long directory = Memory.getLong(directoryEntry(address));
    return directory == 0 ? 0 : Memory.getLong(directory + regionOffset(address));
  }

  /** Returns null for a handle that is only a number, once such numbers have taken some room. */
  private static Known learn(long address) {
    if (address >>> ADDRESS_BITS != 0) {
      return null;
    }
    long region = regionOf(address);
    if (region == 0 && !Platform.isMapped(address)) {
      if (NUMBER_REGIONS.get() >= MAX_NUMBER_REGIONS) {
        return null;
      }
      NUMBER_REGIONS.incrementAndGet();
    }
    if (region == 0 || (Memory.getLong(region + OFFSETS) & offsetBit(address)) == 0) {
      synchronized (LOCK) {
        region = makeRegion(address);
        makePlane(region + HEAP_PLANES, address & -WORD);
        setBits(region + PLANE_MASK, offsetBit(address & -WORD));
        setBits(region + OFFSETS, offsetBit(address));
      }
    }
    ByteBuffer marks = Memory.ALL.asSlice(region + MARKS, GRANULES).asByteBuffer();
    Known known = new Known(address >>> 16, Memory.getLong(region + OFFSETS), marks);
    KNOWN[placeOf(address)] = known;
    return known;
  }

  private static void setBits(long mask, long bits) {
    Memory.putLong(mask, Memory.getLong(mask) | bits);
  }

  private static int placeOf(long address) {
    return (int) (address >>> 16 ^ address >>> 26) & (KNOWN.length - 1);
  }

  private static long makePlane(long planes, long address) {
    synchronized (LOCK) {
      return fill(planes + planeOffset(address), GRANULES * Long.BYTES);
    }
  }

  private static long makeRegion(long address) {
    synchronized (LOCK) {
      long directory = fill(directoryEntry(address), ENTRIES * Long.BYTES);
      return fill(directory + regionOffset(address), JAVA_PLANES + GRANULE * Long.BYTES);
    }
  }

  /** Returns what an entry points at, which it allocates if that is missing. */
  private static long fill(long entry, long size) {
    if (Memory.getLong(entry) == 0) {
      long part = Heap.allocateZeroed(size);
      VarHandle.releaseFence();
      Memory.putLong(entry, part);
      VarHandle.releaseFence();
    }
    return Memory.getLong(entry);
  }

  private static long keyOf(long address) {
    long index = Math.max(1, ((address >>> 12) * 0x9E3779B97F4A7C15L) >>> 52);
    return index << 52 | address;
  }

  private static long clockOf(long key) {
    return TABLE + CLOCKS + (key >>> ADDRESS_BITS);
  }

  private static long directoryEntry(long address) {
    return TABLE + DIRECTORIES + (address >>> 32 & (ENTRIES - 1)) * Long.BYTES;
  }

  private static long regionOffset(long address) {
    return (address >>> 16 & (ENTRIES - 1)) * Long.BYTES;
  }

  private static long planeOffset(long address) {
    return (address & (GRANULE - 1)) * Long.BYTES;
  }

  private static long offsetBit(long address) {
    return 1L << (address & (GRANULE - 1));
  }

  private static long granuleOf(long address) {
    return address >>> 4 & (GRANULES - 1);
  }

  private static long endOfRegion(long address) {
    return (address | (REGION - 1)) + 1;
  }
}
