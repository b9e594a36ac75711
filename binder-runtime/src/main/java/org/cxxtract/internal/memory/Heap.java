package org.cxxtract.internal.memory;

import java.lang.foreign.MemorySegment;

/** The process's allocator, which is the C library's unless another was preloaded. */
public final class Heap {
  /** What {@code malloc} guarantees. */
  public static final long ALIGNMENT = 16;

  private static final MemorySegment MALLOC = CLibrary.find("malloc");
  private static final MemorySegment CALLOC = CLibrary.find("calloc");
  private static final MemorySegment FREE = CLibrary.find("free");

  private Heap() {}

  public static long allocate(long size) {
    return checked(allocateOrNull(size), size);
  }

  static long allocateOrNull(long size) {
    return Downcalls.call(MALLOC, size, 0);
  }

  public static long allocateZeroed(long size) {
    return checked(Downcalls.call(CALLOC, 1, size), size);
  }

  public static void free(long address) {
    Downcalls.call(FREE, address, 0);
  }

  /** Returns what an allocator gave, unless that is null. */
  public static long checked(long address, long size) {
    if (address == 0) {
      throw new OutOfMemoryError("cannot allocate " + size + " bytes of native memory");
    }
    return address;
  }
}
