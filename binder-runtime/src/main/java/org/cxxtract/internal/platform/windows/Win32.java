package org.cxxtract.internal.platform.windows;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.memory.Downcalls;

/** Calls the system. Paths go as UTF-16, which the JDK's own loading of libraries does not do. */
@SuppressWarnings("restricted")
final class Win32 {
  static final SymbolLookup KERNEL = SymbolLookup.libraryLookup("kernel32.dll", Arena.global());

  /** The DLL's own folder, for one that is given by its path. */
  static final int SEARCH_ITS_FOLDER = 0x100;

  /** The system's folder and the JVM's, and never the current one. */
  static final int SEARCH_SYSTEM = 0x1000;

  private static final int PIN = 1;
  private static final int NO_DIALOGS = 1;
  private static final int LONGEST_PATH = 32768;
  private static final int LONGEST_PLAIN_PATH = 247;

  private Win32() {}

  static long call(String function, long first, long second, long third, long fourth) {
    return Downcalls.call(KERNEL.findOrThrow(function), first, second, third, fourth);
  }

  static long wide(Arena arena, String text) {
    boolean isLong = text.length() > LONGEST_PLAIN_PATH && text.startsWith(":\\", 1);
    return arena
        .allocateFrom(isLong ? "\\\\?\\" + text : text, StandardCharsets.UTF_16LE)
        .address();
  }

  /** Returns the DLL that one which imports this name would get, now for good; or 0. */
  static long findLoaded(String name) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment module = arena.allocate(JAVA_LONG);
      call("GetModuleHandleExW", PIN, wide(arena, name), module.address(), 0);
      return module.get(JAVA_LONG, 0);
    }
  }

  static File fileOf(long module) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment path = arena.allocate(JAVA_CHAR, LONGEST_PATH + 1);
      call("GetModuleFileNameW", module, path.address(), LONGEST_PATH, 0);
      return new File(path.getString(0, StandardCharsets.UTF_16LE));
    }
  }

  /** Returns 0 if there is no such export. */
  static long exportOf(long module, String name) {
    try (Arena arena = Arena.ofConfined()) {
      return call("GetProcAddress", module, arena.allocateFrom(name).address(), 0, 0);
    }
  }

  /** Returns the DLL. If that fails it returns 0, or for a path the negative of the error. */
  static long load(String library, int search) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mode = arena.allocate(JAVA_INT);
      long name = wide(arena, library);
      call("SetThreadErrorMode", NO_DIALOGS, mode.address(), 0, 0);
      try {
        long module = call("LoadLibraryExW", name, 0, search, 0);
        return module != 0 || search == SEARCH_SYSTEM ? module : loadWithError(arena, name, search);
      } finally {
        call("SetThreadErrorMode", mode.get(JAVA_INT, 0), 0, 0, 0);
      }
    }
  }

  /** A call that saves the error is slow to link, so it is only the second try. */
  private static long loadWithError(Arena arena, long name, long search) {
    MethodHandle load =
        Linker.nativeLinker()
            .downcallHandle(
                KERNEL.findOrThrow("LoadLibraryExW"),
                FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                Linker.Option.captureCallState("GetLastError"));
    MemoryLayout layout = Linker.Option.captureStateLayout();
    MemorySegment state = arena.allocate(layout);
    try {
      long module = (long) load.invokeExact(state, name, 0L, search);
      long error = layout.byteOffset(MemoryLayout.PathElement.groupElement("GetLastError"));
      return module != 0 ? module : -Integer.toUnsignedLong(state.get(JAVA_INT, error));
    } catch (Throwable failure) {
      throw Traces.unchecked(failure);
    }
  }
}
