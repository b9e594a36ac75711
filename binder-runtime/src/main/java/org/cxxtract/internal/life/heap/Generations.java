package org.cxxtract.internal.life.heap;

import java.lang.invoke.VarHandle;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;

/**
 * A counter for each address that Java points at, which advances when what is there ends. Whoever
 * keeps an address notes its <i>cell</i> and the generation in that, and compares at each use. A
 * new object at the same address is of a later generation.
 *
 * <p>The hooks in {@code cxxtract/heap/} advance it for what a library frees, and Java for what it
 * knows to end without reaching the heap. {@code generations.h} has the layout. The table only
 * grows, so that no reader needs a lock.
 */
public final class Generations {
  private static final long GRANULE = 16;
  private static final long REGION = 1 << 16;
  private static final long GRANULES = REGION / GRANULE;
  private static final long ENTRIES = 1 << 16;
  private static final int ADDRESS_BITS = 48;

  // Offsets in the table, and in a region.
  private static final long DIRECTORIES = 16;
  private static final long PLANE_MASK = GRANULE * Long.BYTES;
  private static final long MARKS = PLANE_MASK + Long.BYTES;

  private static final byte UNMARKED = 0;
  private static final byte NOTED = 1;
  private static final byte JAVAS_MEMORY = 2;

  // A generation counts each way of ending in bits of its own. It is odd while it is noted.
  private static final long FREED = 1;
  private static final long MOVES = 0xFFL << 32;
  private static final long ENDED_BY_JAVA = 1L << 40;

  /** Copies of the runtime share the table, and a literal is one object in every class loader. */
  private static final Object LOCK = "org.cxxtract generations";

  static final long TABLE = HeapWatch.sharedTableOrNew(DIRECTORIES + ENTRIES * Long.BYTES);

  private Generations() {}

  /** Has the end of what is at an address noticed. Returns its cell, or 0 if it is no address. */
  public static long note(long address) {
    long region = regionOf(address);
    long plane = region == 0 ? 0 : Memory.getLong(region + planeOffset(address));
    if (plane == 0 || address >>> ADDRESS_BITS != 0) {
      return noteInNewPlane(address);
    }
    return noteIn(region, plane, granuleOf(address));
  }

  private static long noteIn(long region, long plane, long granule) {
    long cell = plane + granule * Long.BYTES;
    long generation = Memory.getLong(cell);
    if ((generation & 1) == 0) {
      Memory.putLong(cell, generation + 1);
      if (Memory.getByte(region + MARKS + granule) == UNMARKED) {
        Memory.putByte(region + MARKS + granule, NOTED);
      }
    }
    return cell;
  }

  /** Returns the generation in a cell. That of cell 0 never changes. */
  public static long in(long cell) {
    return cell == 0 ? 0 : Memory.getLong(cell);
  }

  /** Returns whether a generation's memory has since been freed, or moved by {@code realloc}. */
  public static boolean hasLeftHeap(long cell, long generation) {
    return (int) in(cell) != (int) generation;
  }

  /** Returns whether it has been freed, and has not gone on at another address. */
  public static boolean isFreed(long cell, long generation) {
    long change = in(cell) - generation;
    return (int) change != 0 && (change & MOVES) == 0;
  }

  /** Returns whether {@link #end} has covered it. */
  public static boolean wasEndedByJava(long cell, long generation) {
    return ((in(cell) - generation) & -ENDED_BY_JAVA) != 0;
  }

  /** Ends what lies from one address up to another, though its memory may stay. */
  public static void end(long start, long end) {
    synchronized (LOCK) {
      advance(start, end, ENDED_BY_JAVA);
    }
  }

  /** Has the hooks ignore a {@code free} or {@code delete} of whole granules that are Java's. */
  public static void reserve(long start, long end) {
    mark(start, end, JAVAS_MEMORY);
  }

  /** Undoes {@link #reserve}, before Java frees the memory. */
  public static void giveBack(long start, long end) {
    advance(start, end, FREED);
    mark(start, end, UNMARKED);
  }

  /** Returns the least size for {@link #reserve} that covers some bytes. */
  public static long roundUp(long size) {
    return Memory.alignUp(size, GRANULE);
  }

  private static void advance(long start, long end, long step) {
    for (long from = start; from < end && from >>> ADDRESS_BITS == 0; from = endOfRegion(from)) {
      long region = regionOf(from);
      long to = Math.min(end, endOfRegion(from));
      long planes = region == 0 ? 0 : Memory.getLong(region + PLANE_MASK);
      for (; planes != 0; planes &= planes - 1) {
        long first = from + ((Long.numberOfTrailingZeros(planes) - from) & (GRANULE - 1));
        long cell = Memory.getLong(region + planeOffset(first)) + granuleOf(first) * Long.BYTES;
        for (long address = first; address < to; address += GRANULE, cell += Long.BYTES) {
          long generation = Memory.getLong(cell);
          if ((generation & 1) != 0) {
            Memory.putLong(cell, generation + step);
          }
        }
      }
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

  /** A handle may be any number, such as -1, and is then not worth a place. */
  private static long noteInNewPlane(long address) {
    if (address >>> ADDRESS_BITS != 0) {
      return 0;
    }
    synchronized (LOCK) {
      long region = makeRegion(address);
      long plane = fill(region + planeOffset(address), GRANULES * Long.BYTES);
      long planes = Memory.getLong(region + PLANE_MASK);
      Memory.putLong(region + PLANE_MASK, planes | 1L << (address & (GRANULE - 1)));
      return noteIn(region, plane, granuleOf(address));
    }
  }

  private static long makeRegion(long address) {
    synchronized (LOCK) {
      long directory = fill(directoryEntry(address), ENTRIES * Long.BYTES);
      return fill(directory + regionOffset(address), MARKS + GRANULES + Long.BYTES);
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

  private static long directoryEntry(long address) {
    return TABLE + DIRECTORIES + (address >>> 32 & (ENTRIES - 1)) * Long.BYTES;
  }

  private static long regionOffset(long address) {
    return (address >>> 16 & (ENTRIES - 1)) * Long.BYTES;
  }

  private static long planeOffset(long address) {
    return (address & (GRANULE - 1)) * Long.BYTES;
  }

  private static long granuleOf(long address) {
    return address >>> 4 & (GRANULES - 1);
  }

  private static long endOfRegion(long address) {
    return (address | (REGION - 1)) + 1;
  }
}
