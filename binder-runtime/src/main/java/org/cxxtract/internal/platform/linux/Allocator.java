package org.cxxtract.internal.platform.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import java.util.Set;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.memory.CLibrary;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.SparseMemory;
import org.cxxtract.internal.platform.spi.Usage;

/** The accounts of glibc's allocator, and of jemalloc if that has been put in its place. */
final class Allocator {
  // The fields of struct mallinfo2.
  private static final int FIELDS = 10;
  private static final int ARENAS = 0;
  private static final int MAPPED = 4;
  private static final int USED_IN_ARENAS = 7;

  /** Null before glibc 2.33. */
  private static final MethodHandle MALLINFO = findMallinfo();

  private static final MemorySegment MALLCTL = CLibrary.find("mallctl");
  private static final Optional<MemorySegment> TRIM = DynamicLinker.LIBC.find("malloc_trim");

  private Allocator() {}

  /** Returns the accounts, which leave out an allocator that keeps none. */
  static Usage usage() {
    try (Arena arena = Arena.ofConfined()) {
      Usage usage = MALLINFO == null ? new Usage(0, 0) : ofGlibc(arena);
      if (MALLCTL.address() == 0) {
        return usage;
      }
      control(arena, "epoch", true);
      return new Usage(
          usage.inUse() + control(arena, "stats.allocated", false),
          usage.held() + control(arena, "stats.resident", false));
    } catch (Throwable failure) {
      throw Traces.unchecked(failure);
    }
  }

  /** Hands free pages back to the system, as threads do not use one another's. */
  static void trim() {
    if (TRIM.isPresent()) {
      Downcalls.call(TRIM.get(), 0, 0);
    }
  }

  private static Usage ofGlibc(Arena arena) throws Throwable {
    try (var _ = SparseMemory.LOCK.hold()) {
      MemorySegment info = (MemorySegment) MALLINFO.invokeExact((SegmentAllocator) arena);
      long mapped = info.getAtIndex(JAVA_LONG, MAPPED) - SparseMemory.bytes();
      return new Usage(
          info.getAtIndex(JAVA_LONG, USED_IN_ARENAS) + mapped,
          info.getAtIndex(JAVA_LONG, ARENAS) + mapped);
    }
  }

  /** Reads one of jemalloc's numbers, or gives 0. Writing the epoch brings them up to date. */
  private static long control(Arena arena, String name, boolean writes) throws Throwable {
    MemorySegment value = arena.allocate(JAVA_LONG);
    long size = arena.allocateFrom(JAVA_LONG, Long.BYTES).address();
    long unused =
        (long)
            Downcalls.handle(6, 0, 0, Set.of())
                .invokeExact(
                    MALLCTL,
                    arena.allocateFrom(name).address(),
                    value.address(),
                    size,
                    writes ? value.address() : 0L,
                    writes ? (long) Long.BYTES : 0L,
                    0L);
    return value.get(JAVA_LONG, 0);
  }

  @SuppressWarnings("restricted")
  private static MethodHandle findMallinfo() {
    Optional<MemorySegment> function = DynamicLinker.LIBC.find("mallinfo2");
    MemoryLayout info = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(FIELDS, JAVA_LONG));
    return function.isEmpty()
        ? null
        : Linker.nativeLinker().downcallHandle(function.get(), FunctionDescriptor.of(info));
  }
}
