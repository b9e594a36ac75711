package org.cxxtract.internal.platform;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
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

  private static final String RESIDENT = "\nVmRSS:";

  private static final class Paging {
    static final MemorySegment MSYNC = DynamicLinker.LIBC.findOrThrow("msync");
    static final long SIZE =
        (int) Downcalls.call(DynamicLinker.LIBC.findOrThrow("getpagesize"), 0, 0);
  }

  private Platform() {}

  private static String name() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", -1)[0];
    return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  /** Returns how many bytes of this process are in memory. */
  public static long residentMemory() {
    try (InputStream file = new FileInputStream("/proc/self/status")) {
      String status = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
      int start = status.indexOf(RESIDENT) + RESIDENT.length();
      return Long.parseLong(status.substring(start, status.indexOf("kB", start)).strip()) * 1024;
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot measure the memory of this process", failure);
    }
  }

  /** Returns whether an address is in the memory of this process, and not merely a number. */
  public static boolean isMapped(long address) {
    // With no flags, it only checks the range.
    return (int) Downcalls.call(Paging.MSYNC, address & -Paging.SIZE, 1) == 0;
  }

  /** Hands free pages back to the system, where the allocator has a way to. */
  public static void trimHeap() {
    Optional<MemorySegment> trim = DynamicLinker.LIBC.find("malloc_trim");
    if (trim.isPresent()) {
      Downcalls.call(trim.get(), 0, 0);
    }
  }
}
