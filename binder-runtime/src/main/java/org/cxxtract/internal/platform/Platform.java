package org.cxxtract.internal.platform;

import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.Set;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.memory.Downcalls;

/**
 * The system, the processor and the C++ library: x86-64 Linux with libstdc++. This package has all
 * that depends on them. The rest of the binder assumes only 64-bit, little-endian addresses.
 */
public final class Platform {
  /** As in the resources of a binding's JAR, such as {@code linux-x86_64}. */
  public static final String NAME = name();

  /** AArch64 is not tested, but these facts of it would otherwise go wrong in silence. */
  static final boolean IS_AARCH64 = NAME.endsWith("-aarch64");

  private static final long MADV_DONTNEED = 4;

  private static final class Paging {
    static final MemorySegment MSYNC = DynamicLinker.LIBC.findOrThrow("msync");
    static final MemorySegment MADVISE = DynamicLinker.LIBC.findOrThrow("madvise");
    static final long SIZE =
        (int) Downcalls.call(DynamicLinker.LIBC.findOrThrow("getpagesize"), 0, 0);
  }

  private Platform() {}

  private static String name() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", -1)[0];
    return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  static long pageSize() {
    return Paging.SIZE;
  }

  /** Returns whether an address is in the memory of this process, and not merely a number. */
  public static boolean isMapped(long address) {
    // With no flags, it only checks the range.
    return (int) Downcalls.call(Paging.MSYNC, address & -Paging.SIZE, 1) == 0;
  }

  /** Gives the system the whole pages in some zeros of the heap, which still read as zeros. */
  public static void discardZeros(long address, long size) {
    long start = (address + Paging.SIZE - 1) & -Paging.SIZE;
    long length = Math.max(0, ((address + size) & -Paging.SIZE) - start);
    try {
      long unused =
          (long)
              Downcalls.handle(4, 0, 0, Set.of())
                  .invokeExact(Paging.MADVISE, start, length, MADV_DONTNEED, 0L);
    } catch (Throwable failure) {
      throw Traces.unchecked(failure);
    }
  }
}
