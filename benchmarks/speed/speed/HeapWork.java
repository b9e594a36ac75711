package speed;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import churn.Cell;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import org.cxxtract.Cpp;

/**
 * Prints the time of a library's own work on the heap, in nanoseconds. The library is called by
 * hand, and is hooked if its binding has been loaded. Java then also points into that memory.
 */
public final class HeapWork {
  private static final SymbolLookup LIBRARY =
      SymbolLookup.libraryLookup(Path.of("lib/libchurn.so"), Arena.global());

  private HeapWork() {}

  /** Takes the row's id, and whether to hook. */
  public static void main(String[] arguments) throws Throwable {
    boolean isHooked = Boolean.parseBoolean(arguments[1]);
    if (isHooked) {
      churn.Globals.newAndDelete(1);
    }
    boolean isLarge = arguments[0].equals(Row.FREE_LARGE.id);
    long times = arguments[0].equals(Row.NEW_AND_DELETE.id) ? 100_000 : 1;
    MethodHandle work = link(arguments[0]);
    MethodHandle prepare = isLarge ? link("fillLarge") : work;
    long best = Long.MAX_VALUE;
    for (int round = 0; round < (isLarge ? 3 : 30); round++) {
      MemorySegment memory = (MemorySegment) prepare.invokeExact(1L);
      if (isHooked) {
        Cpp.cast(memory, Cell.class);
      }
      long start = System.nanoTime();
      MemorySegment unused = (MemorySegment) work.invokeExact(times);
      best = Math.min(best, System.nanoTime() - start);
    }
    IO.println((double) best / times);
  }

  private static MethodHandle link(String name) {
    return Linker.nativeLinker()
        .downcallHandle(LIBRARY.findOrThrow(name), FunctionDescriptor.of(ADDRESS, JAVA_LONG));
  }
}
