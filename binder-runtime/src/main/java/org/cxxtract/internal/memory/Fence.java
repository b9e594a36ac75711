package org.cxxtract.internal.memory;

import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Memory for the copy of an array that C++ may write too far into. A pattern after the copy shows
 * that it did, and beyond that lies address space that nothing else uses.
 */
public final class Fence {
  /** Keeps C++ from freeing an address in a range. */
  public interface Shield {
    void raise(long start, long end);

    void lower(long start, long end);
  }

  /** Pages that are never touched take no memory, but Windows counts them against its limit. */
  private static final long SLACK = CLibrary.IS_WINDOWS ? 16L << 20 : 256L << 20;

  /** A fence for more is not used again, so that little memory stays resident. */
  private static final long REUSED_SIZE = 4L << 20;

  /** Enough for any element, and how much of the start is shielded. */
  private static final long ALIGNMENT = 4096;

  private static final long PATTERN = 0x9E37_79B9_7F4A_7C15L;
  private static final long PATTERN_SIZE = 4 * Long.BYTES;

  // Shared by all threads, so that their number does not multiply the address space.
  private static final int IDLE_COUNT = 16;
  private static final int CACHE_LINE = 16;
  private static final AtomicReferenceArray<Fence> IDLE =
      new AtomicReferenceArray<>(IDLE_COUNT * CACHE_LINE);

  final long address;
  private final long block;
  private final long sparseSize;
  private final boolean isReusable;
  private final Shield shield;
  private long end;
  private long zeros;

  // Its place in a thread's scratch memory, while it is in use.
  String label;
  long mark;
  Fence previous;

  private Fence(long size, Shield shield) {
    long wanted = Math.max(size, REUSED_SIZE) + SLACK;
    long roomy = SparseMemory.allocateOrNull(wanted);
    sparseSize = roomy != 0 ? wanted : 0;
    // Where address space is limited, the pattern still shows an overrun.
    block = roomy != 0 ? roomy : Heap.allocate(size + 2 * ALIGNMENT + PATTERN_SIZE);
    address = Memory.alignUp(block, ALIGNMENT);
    isReusable = roomy != 0 && size <= REUSED_SIZE;
    this.shield = shield;
    shield.raise(address, address + ALIGNMENT);
  }

  /** Returns one for some bytes, which a terminator of some zeros follows. */
  static Fence take(long size, long zeros, Shield shield) {
    Fence fence = size + zeros <= REUSED_SIZE ? takeIdle() : null;
    if (fence == null) {
      fence = new Fence(size + zeros, shield);
    }
    fence.end = fence.address + size;
    fence.zeros = zeros;
    for (long at = 0; at < zeros; at++) {
      Memory.putByte(fence.end + at, (byte) 0);
    }
    for (long at = 0; at < PATTERN_SIZE; at += Long.BYTES) {
      Memory.putLong(fence.end + zeros + at, PATTERN);
    }
    return fence;
  }

  private static Fence takeIdle() {
    for (int i = 0; i < IDLE_COUNT; i++) {
      int place = placeOf(i);
      Fence fence = IDLE.get(place);
      if (fence != null && IDLE.compareAndSet(place, fence, null)) {
        return fence;
      }
    }
    return null;
  }

  private static int placeOf(int attempt) {
    return (int) ((Thread.currentThread().threadId() + attempt) & (IDLE_COUNT - 1)) * CACHE_LINE;
  }

  boolean isIntact() {
    long changes = 0;
    for (long at = 0; at < zeros; at++) {
      changes |= Memory.getByte(end + at);
    }
    for (long at = 0; at < PATTERN_SIZE; at += Long.BYTES) {
      changes |= Memory.getLong(end + zeros + at) ^ PATTERN;
    }
    return changes == 0;
  }

  void giveBack() {
    label = null;
    previous = null;
    boolean isKept = isReusable && isIntact();
    for (int i = 0; isKept && i < IDLE_COUNT; i++) {
      if (IDLE.compareAndSet(placeOf(i), null, this)) {
        return;
      }
    }
    shield.lower(address, address + ALIGNMENT);
    SparseMemory.free(block, sparseSize);
  }
}
