package org.cxxtract.internal.life.heap;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.SparseMemory;
import org.cxxtract.internal.platform.Platform;

/**
 * The part of the table that covers 64 KiB of addresses. {@code generations.h} has the layout.
 *
 * <p>Once all that Java noted in a region has been freed, its stamps say only that every handle is
 * stale. It is then <i>retired</i>, and its memory goes back to the system. It keeps its address,
 * and zeros mean that it is retired, so no reader needs a lock.
 */
final class Regions {
  static final long SIZE = 1 << 16;
  static final long PAGE = 1 << 12;
  static final long GRANULE = 16;
  static final long GRANULES = SIZE / GRANULE;
  static final long ENTRIES = 1 << 16;

  // Offsets in a region. Those after the marks are Java's alone: it stamps each byte that it has
  // noted, and the hooks only words.
  static final long HEAP_PLANES = 0;
  static final long PLANE_MASK = GRANULE * Long.BYTES;
  static final long MARKS = PLANE_MASK + Long.BYTES;
  static final long JAVA_PLANES = MARKS + GRANULES + Long.BYTES;

  /** For each page, one more than its generation when the region came into use. */
  private static final long BIRTHS = JAVA_PLANES + GRANULE * Long.BYTES;

  private static final long IS_RETIRING = BIRTHS + SIZE / PAGE * Long.BYTES;
  private static final long BYTES = 2 * PAGE;

  static final byte RETIRED = 0;
  static final byte NOTED = 1;
  static final byte JAVAS_MEMORY = 2;
  static final byte MOVING = 3;
  static final byte UNMARKED = 4;
  private static final long ALL_UNMARKED = 0x0101010101010101L * UNMARKED;

  private static final long CHUNK = 256 * BYTES;
  private static final int MIN_SWEEP = 256;

  /** A thread sets a mark with a plain store, just after it has read it. This lets that land. */
  private static final long GRACE_NANOS = 250_000_000;

  /** Copies of the runtime share the table, and a literal is one object in every class loader. */
  private static final Object AMONG_COPIES = "org.cxxtract generations";

  private static final Lock LOCK = new Lock();

  /** An address in each region that this copy has brought into use. */
  private static final List<Long> IN_USE = new ArrayList<>();

  private record Since(long address, long time) {
    boolean isPastGrace() {
      return System.nanoTime() - time > GRACE_NANOS;
    }
  }

  private static final Queue<Since> RETIRING = new ArrayDeque<>();
  private static final Queue<Since> OLD_PLANES = new ArrayDeque<>();
  private static int sweepAt = MIN_SWEEP;
  private static long nextInChunk;
  private static long endOfChunk;

  /** It is slow to make, and most programs never need it. */
  static final class Atomic {
    static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();

    private Atomic() {}
  }

  private Regions() {}

  /** Returns the region of an address, which may be retired; or 0. */
  static long find(long address) {
    long directory = Memory.getLong(directoryEntry(address));
    return directory == 0 ? 0 : Memory.getLong(directory + indexOf(address) * Long.BYTES);
  }

  /** Returns the region of an address, ready for use. */
  static long open(long address) {
    try (var _ = LOCK.hold()) {
      synchronized (AMONG_COPIES) {
        if (IN_USE.size() >= sweepAt) {
          sweep();
        }
        long directory = fill(directoryEntry(address), ENTRIES * (Long.BYTES + Short.BYTES));
        long entry = directory + indexOf(address) * Long.BYTES;
        if (Memory.getLong(entry) == 0) {
          Memory.putLong(entry, carve());
        }
        long region = Memory.getLong(entry);
        if (Memory.getLong(region + BIRTHS) == 0) {
          begin(region, address);
        } else if (Memory.getLong(region + IS_RETIRING) != 0) {
          restoreMarks(region);
        }
        return region;
      }
    }
  }

  /** Returns a bit for each offset in a granule that has ever been noted in an existing region. */
  static long offsets(long address) {
    return Short.toUnsignedLong(Memory.getShort(offsetsEntry(address)));
  }

  /** Opens the region of an address, and has the hooks stamp its offset. */
  static long addOffset(long address) {
    try (var _ = LOCK.hold()) {
      synchronized (AMONG_COPIES) {
        long region = open(address);
        addHeapPlane(region, address);
        VarHandle.releaseFence();
        Memory.putShort(offsetsEntry(address), (short) (offsets(address) | offsetBit(address)));
        return region;
      }
    }
  }

  /** Returns the stamps for the offset of an address, which it makes if they are missing. */
  static long makePlane(long planes, long address) {
    try (var _ = LOCK.hold()) {
      synchronized (AMONG_COPIES) {
        return fill(planes + planeOffset(address), GRANULES * Long.BYTES);
      }
    }
  }

  /** Returns whether a region has been retired since a generation of an address in it. */
  static boolean wasRetiredSince(long region, long address, long generation) {
    long birth = Memory.getLong(region + BIRTHS + (address & (SIZE - 1)) / PAGE * Long.BYTES);
    return birth == 0 || birth - 1 > generation;
  }

  static boolean isMarked(byte mark) {
    return mark != UNMARKED && mark != RETIRED;
  }

  static long planeOffset(long address) {
    return (address & (GRANULE - 1)) * Long.BYTES;
  }

  static long offsetBit(long address) {
    return 1L << (address & (GRANULE - 1));
  }

  static long granuleOf(long address) {
    return address >>> 4 & (GRANULES - 1);
  }

  private static void begin(long region, long address) {
    for (long page = 0; page < SIZE / PAGE; page++) {
      long generation = Generations.now(Generations.keyOf((address & -SIZE) + page * PAGE));
      Memory.putLong(region + BIRTHS + page * Long.BYTES, generation + 1);
    }
    // Each copy of the runtime remembers which offsets a region has had.
    for (long mask = offsets(address); mask != 0; mask &= mask - 1) {
      addHeapPlane(region, Long.numberOfTrailingZeros(mask));
    }
    VarHandle.releaseFence();
    Memory.ALL.asSlice(region + MARKS, GRANULES).fill(UNMARKED);
    IN_USE.add(address);
  }

  private static void addHeapPlane(long region, long address) {
    long word = address & -Generations.WORD;
    makePlane(region + HEAP_PLANES, word);
    Memory.putLong(region + PLANE_MASK, Memory.getLong(region + PLANE_MASK) | offsetBit(word));
  }

  /** It runs as the table grows, so the table stays in proportion to what is in use. */
  private static void sweep() {
    while (!OLD_PLANES.isEmpty() && OLD_PLANES.element().isPastGrace()) {
      Heap.free(OLD_PLANES.remove().address);
    }
    List<Long> candidates = new ArrayList<>(IN_USE);
    IN_USE.clear();
    while (!RETIRING.isEmpty() && RETIRING.element().isPastGrace()) {
      long address = RETIRING.remove().address;
      if (!retire(find(address))) {
        IN_USE.add(address);
      }
    }
    for (long address : candidates) {
      if (beginToRetire(find(address))) {
        RETIRING.add(new Since(address, System.nanoTime()));
      } else {
        IN_USE.add(address);
      }
    }
    sweepAt = IN_USE.size() + Math.max(MIN_SWEEP, IN_USE.size() / 2);
  }

  /** From now on, whoever wants to set a mark opens the region first, which undoes this. */
  private static boolean beginToRetire(long region) {
    if (!areAllMarks(region, ALL_UNMARKED)) {
      return false;
    }
    Memory.putLong(region + IS_RETIRING, 1);
    for (long word = region + MARKS; word < region + MARKS + GRANULES; word += Long.BYTES) {
      if (!Atomic.LONG.compareAndSet(Memory.ALL, word, ALL_UNMARKED, 0L)) {
        restoreMarks(region);
        return false;
      }
    }
    return true;
  }

  private static boolean retire(long region) {
    if (!areAllMarks(region, 0)) {
      restoreMarks(region);
      return false;
    }
    // A reader looks at the birth last, so it never trusts a plane that has gone.
    Memory.zero(region + BIRTHS, BYTES - BIRTHS);
    VarHandle.releaseFence();
    for (long offset = 0; offset < GRANULE; offset++) {
      dropPlane(region + HEAP_PLANES + planeOffset(offset));
      dropPlane(region + JAVA_PLANES + planeOffset(offset));
    }
    Memory.putLong(region + PLANE_MASK, 0);
    Platform.SYSTEM.discardZeros(region, BYTES);
    return true;
  }

  private static void dropPlane(long entry) {
    if (Memory.getLong(entry) != 0) {
      OLD_PLANES.add(new Since(Memory.getLong(entry), System.nanoTime()));
      Memory.putLong(entry, 0);
    }
  }

  private static boolean areAllMarks(long region, long eight) {
    VarHandle.acquireFence();
    for (long word = region + MARKS; word < region + MARKS + GRANULES; word += Long.BYTES) {
      if (Memory.getLong(word) != eight) {
        return false;
      }
    }
    return true;
  }

  private static void restoreMarks(long region) {
    Memory.putLong(region + IS_RETIRING, 0);
    for (long word = region + MARKS; word < region + MARKS + GRANULES; word += Long.BYTES) {
      long eight;
      long restored;
      do {
        eight = (long) Atomic.LONG.getVolatile(Memory.ALL, word);
        long marked = (eight | eight >>> 1) & 0x0101010101010101L;
        restored = eight | (ALL_UNMARKED & ~(marked * UNMARKED));
      } while (!Atomic.LONG.compareAndSet(Memory.ALL, word, eight, restored));
    }
  }

  /** Returns whole pages of zeros. */
  private static long carve() {
    if (nextInChunk == endOfChunk) {
      nextInChunk = Memory.alignUp(SparseMemory.allocateZeroed(CHUNK + PAGE), PAGE);
      endOfChunk = nextInChunk + CHUNK;
      VarHandle.releaseFence();
    }
    nextInChunk += BYTES;
    return nextInChunk - BYTES;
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
    return Generations.TABLE
        + Generations.DIRECTORIES
        + (address >>> 32 & (ENTRIES - 1)) * Long.BYTES;
  }

  /** They follow the regions in a directory, so that they outlast a retirement. */
  private static long offsetsEntry(long address) {
    long directory = Memory.getLong(directoryEntry(address));
    return directory + ENTRIES * Long.BYTES + indexOf(address) * Short.BYTES;
  }

  private static long indexOf(long address) {
    return address >>> 16 & (ENTRIES - 1);
  }
}
