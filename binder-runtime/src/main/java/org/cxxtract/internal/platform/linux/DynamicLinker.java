package org.cxxtract.internal.platform.linux;

import static org.cxxtract.internal.memory.Downcalls.call;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cxxtract.internal.memory.CLibrary;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.spi.LoadFailure;

/** Opens libraries, from files or from memory, through glibc's dynamic linker. */
@SuppressWarnings("restricted")
final class DynamicLinker {
  private static final int MFD_CLOEXEC = 0x1;
  private static final int MFD_EXEC = 0x10;
  private static final int RTLD_LAZY = 0x1;
  private static final int RTLD_NOW = 0x2;
  private static final int RTLD_NOLOAD = 0x4;

  static final SymbolLookup LIBC = CLibrary.glibc();

  private DynamicLinker() {}

  /** Loads a library, given as a path or a name to search for, for the life of the process. */
  static SymbolLookup open(String binding, String library) {
    try {
      return SymbolLookup.libraryLookup(library, Arena.global());
    } catch (IllegalArgumentException e) {
      throw LoadFailure.of(binding, advise(reasonNotLoaded(library)), null);
    }
  }

  /** A library in this process: the address that it was moved by, and where it came from. */
  record Loaded(long base, String path) {}

  /** Returns the library that would be given to another that needs this name, or null. */
  static Loaded findLoaded(String name) {
    try (Arena arena = Arena.ofConfined()) {
      long text = arena.allocateFrom(name).address();
      // A handle is a link_map, which begins with those two.
      long map = call(LIBC.findOrThrow("dlopen"), text, RTLD_LAZY | RTLD_NOLOAD);
      return map == 0
          ? null
          : new Loaded(Memory.getLong(map), Memory.text(Memory.getLong(map + Long.BYTES)));
    }
  }

  /**
   * Returns the path of a new, executable file that exists only in this process's memory, or null
   * if the system has none. It stays open, since the linker and debuggers know it by that path.
   */
  static Path createMemoryFile(String label) throws IOException {
    Path process = Path.of("/proc/self");
    Optional<MemorySegment> create = LIBC.find("memfd_create");
    if (create.isEmpty() || !Files.isDirectory(process)) {
      return null;
    }
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(label).address();
      int file = (int) call(create.get(), name, MFD_CLOEXEC | MFD_EXEC);
      if (file < 0) {
        // Linux before 6.3 does not know MFD_EXEC.
        file = (int) call(create.get(), name, MFD_CLOEXEC);
      }
      if (file < 0) {
        return null;
      }
      Path path = process.toRealPath().resolve("fd").resolve(Integer.toString(file));
      return Files.isExecutable(path) ? path : null;
    }
  }

  /** The JDK drops the linker's reason, so this tries again to hear it. */
  private static String reasonNotLoaded(String library) {
    MemorySegment dlopen = LIBC.findOrThrow("dlopen");
    MemorySegment dlerror = LIBC.findOrThrow("dlerror");
    try (Arena arena = Arena.ofConfined()) {
      call(dlopen, arena.allocateFrom(library).address(), RTLD_NOW);
      long reason = call(dlerror, 0, 0);
      return reason == 0
          ? library + " could not be opened"
          : MemorySegment.ofAddress(reason).reinterpret(Long.MAX_VALUE).getString(0);
    }
  }

  private static String advise(String reason) {
    String plain = reason.replaceAll("/proc/\\d+/fd/\\d+", "the library in its JAR");
    Matcher absent =
        Pattern.compile("(.*): cannot open shared object file: No such").matcher(plain);
    if (absent.find() && !absent.group(1).endsWith("its JAR")) {
      return absent.group(1)
          + " is not installed. Install it, add its folder to LD_LIBRARY_PATH, or bind with"
          + " --bundle to ship it in the JAR";
    }
    if (plain.startsWith("the library in its JAR: version `")) {
      return "another JAR has loaded a library of the same name that lacks a symbol version ("
          + reason
          + "). Use the binding with the newer library first, or one version for both";
    }
    if (plain.contains("undefined symbol") || plain.contains("version `")) {
      return "an installed library is not the version that the binding was made for ("
          + plain
          + "). Install that version, or run cxxtract again on this machine";
    }
    return plain + ". If the library is damaged or for another platform, run cxxtract again here";
  }
}
