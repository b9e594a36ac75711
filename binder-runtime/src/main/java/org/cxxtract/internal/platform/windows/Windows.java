package org.cxxtract.internal.platform.windows;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import java.util.Set;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Images;
import org.cxxtract.internal.platform.spi.LoadFailure;
import org.cxxtract.internal.platform.spi.OperatingSystem;
import org.cxxtract.internal.platform.spi.Usage;

/** Windows 10 or newer. */
public final class Windows implements OperatingSystem {
  private static final int LC_ALL = 0;
  private static final long THIS_PROCESS = -1;
  private static final long PAGE = 4096;
  private static final int MEM_FREE = 0x10000;
  private static final int MEM_RESET = 0x80000;
  private static final int PAGE_READWRITE = 4;
  private static final int OPTIMIZE_RESOURCES = 3;
  private static final long EXTENDED_LIMITS = 9;
  private static final int LIMITS_PROCESS = 0x100;
  private static final int LIMITS_JOB = 0x200;

  private record Exports(long module) implements SymbolLookup {
    @Override
    public Optional<MemorySegment> find(String name) {
      long address = Win32.exportOf(module, name);
      return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
    }
  }

  @Override
  public SymbolLookup open(String binding, String library) {
    try {
      File file = new File(library);
      DllLoader loader = new DllLoader(binding);
      long module = Win32.findLoaded(library);
      if (module == 0) {
        module =
            file.getParent() == null
                ? loader.require(library, null)
                : loader.load(file.getCanonicalFile());
      }
      return new Exports(module);
    } catch (IOException failure) {
      throw LoadFailure.of(binding, failure.getMessage(), failure);
    }
  }

  @Override
  public Images images(String binding, Image stubs, boolean isPrepared) {
    return new FileImages(binding, stubs);
  }

  /** The JVM leaves MinGW's C runtime alone, so this is only for its own. */
  @Override
  public void resetLocale() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment set = Linker.nativeLinker().defaultLookup().findOrThrow("setlocale");
      Downcalls.call(set, LC_ALL, arena.allocateFrom("C").address());
    }
  }

  @Override
  public boolean isMapped(long address) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment region = arena.allocate(JAVA_LONG, 6); // MEMORY_BASIC_INFORMATION
      return Win32.call("VirtualQuery", address, region.address(), region.byteSize(), 0) != 0
          && region.get(JAVA_INT, 32) != MEM_FREE;
    }
  }

  @Override
  public void discardZeros(long address, long size) {
    long start = (address + PAGE - 1) & -PAGE;
    long length = ((address + size) & -PAGE) - start;
    if (length > 0) {
      Win32.call("VirtualAlloc", start, length, MEM_RESET, PAGE_READWRITE);
    }
  }

  /** Windows runs out of what it has committed, whether or not that is in memory. */
  @Override
  public long residentMemory() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment counters = arena.allocate(JAVA_LONG, 9); // PROCESS_MEMORY_COUNTERS
      Win32.call(
          "K32GetProcessMemoryInfo", THIS_PROCESS, counters.address(), counters.byteSize(), 0);
      return counters.get(JAVA_LONG, 56);
    }
  }

  @Override
  public long memoryLimit() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment status = arena.allocate(JAVA_LONG, 8); // MEMORYSTATUSEX
      status.set(JAVA_INT, 0, (int) status.byteSize());
      boolean isKnown = (int) Win32.call("GlobalMemoryStatusEx", status.address(), 0, 0, 0) != 0;
      return Math.min(isKnown ? status.get(JAVA_LONG, 8) : Long.MAX_VALUE, limitOfJob(arena));
    }
  }

  /** A container is a job. */
  private static long limitOfJob(Arena arena) {
    MemorySegment limits = arena.allocate(JAVA_LONG, 18); // JOBOBJECT_EXTENDED_LIMIT_INFORMATION
    MemorySegment query = Win32.KERNEL.findOrThrow("QueryInformationJobObject");
    try {
      var _ =
          (long)
              Downcalls.handle(6, 0, 0, Set.of())
                  .invokeExact(
                      query, 0L, EXTENDED_LIMITS, limits.address(), limits.byteSize(), 0L, 0L);
    } catch (Throwable failure) {
      throw Traces.unchecked(failure);
    }
    int kinds = limits.get(JAVA_INT, 16);
    return Math.min(
        (kinds & LIMITS_PROCESS) != 0 ? limits.get(JAVA_LONG, 112) : Long.MAX_VALUE,
        (kinds & LIMITS_JOB) != 0 ? limits.get(JAVA_LONG, 120) : Long.MAX_VALUE);
  }

  /** Each C runtime has a heap of its own, and what they commit is counted with all the rest. */
  @Override
  public Usage heapUsage() {
    return new Usage(0, 0);
  }

  @Override
  public void trimHeap() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment request = arena.allocateFrom(JAVA_INT, 1, 0); // its version, and no flags
      Win32.call(
          "HeapSetInformation", 0, OPTIMIZE_RESOURCES, request.address(), request.byteSize());
    }
  }
}
