package org.cxxtract.internal.platform.linux;

import java.lang.foreign.MemorySegment;
import org.cxxtract.internal.memory.Downcalls;

/** The pages of this process. */
final class Paging {
  static final long SIZE =
      (int) Downcalls.call(DynamicLinker.LIBC.findOrThrow("getpagesize"), 0, 0);

  private static final MemorySegment MSYNC = DynamicLinker.LIBC.findOrThrow("msync");
  private static final MemorySegment MADVISE = DynamicLinker.LIBC.findOrThrow("madvise");
  private static final long MADV_DONTNEED = 4;

  private Paging() {}

  static boolean isMapped(long address) {
    // With no flags, it only checks the range.
    return (int) Downcalls.call(MSYNC, address & -SIZE, 1) == 0;
  }

  static void discardZeros(long address, long size) {
    long start = (address + SIZE - 1) & -SIZE;
    long length = Math.max(0, ((address + size) & -SIZE) - start);
    Downcalls.call(MADVISE, start, length, MADV_DONTNEED, 0);
  }
}
