package org.cxxtract.internal.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** The functions of the system that the lowest layer needs. */
@SuppressWarnings("restricted")
public final class CLibrary {
  public static final boolean IS_WINDOWS = System.getProperty("os.name").startsWith("Windows");

  private static final class Sleep {
    static final MemorySegment FUNCTION =
        IS_WINDOWS
            ? SymbolLookup.libraryLookup("kernel32.dll", Arena.global()).findOrThrow("Sleep")
            : glibc().findOrThrow("usleep");
  }

  /** It needs libc, so it has the symbols of both. The JDK's lookup would load one more library. */
  private static final class Glibc {
    static final SymbolLookup SYMBOLS = SymbolLookup.libraryLookup("libdl.so.2", Arena.global());
  }

  private CLibrary() {}

  /** Returns the functions of Linux's C library and of its dynamic linker. */
  public static SymbolLookup glibc() {
    return Glibc.SYMBOLS;
  }

  /** Finds a function as a stub library would, or gives address 0. The JDK's lookup does not. */
  public static MemorySegment find(String function) {
    if (IS_WINDOWS) {
      SymbolLookup ofMingw = SymbolLookup.libraryLookup("msvcrt.dll", Arena.global());
      return ofMingw.find(function).orElse(MemorySegment.NULL);
    }
    MemorySegment dlsym = glibc().findOrThrow("dlsym");
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(function).address();
      return MemorySegment.ofAddress(Downcalls.call(dlsym, /* RTLD_DEFAULT */ 0, name));
    }
  }

  /**
   * Takes one of a series of naps, in which a virtual thread stays mounted. Windows cannot sleep so
   * briefly, so there most only yield.
   */
  static void nap(long micros, long number) {
    long millis = number * micros % 10_000 == 0 ? 1 : 0;
    Downcalls.call(Sleep.FUNCTION, IS_WINDOWS ? millis : micros, 0);
  }
}
