package org.cxxtract.internal.memory;

/**
 * The binder's blocks that are mostly untouched, so that the allocator's accounts overstate them.
 */
public final class SparseMemory {
  /** Whoever holds it sees a count that agrees with the allocator's. */
  public static final Lock LOCK = new Lock();

  private static long bytes;

  private SparseMemory() {}

  public static long bytes() {
    return bytes;
  }

  /** Returns zeros that are never freed. */
  public static long allocateZeroed(long size) {
    try (var _ = LOCK.hold()) {
      long block = Heap.allocateZeroed(size);
      bytes += size;
      return block;
    }
  }

  static long allocateOrNull(long size) {
    try (var _ = LOCK.hold()) {
      long block = Heap.allocateOrNull(size);
      bytes += block == 0 ? 0 : size;
      return block;
    }
  }

  static void free(long block, long size) {
    try (var _ = LOCK.hold()) {
      Heap.free(block);
      bytes -= size;
    }
  }
}
