package org.cxxtract.internal.platform.windows;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.cxxtract.internal.platform.spi.LoadFailure;

/**
 * Loads a DLL after each that it needs. The system's own search either includes the current folder
 * or leaves out {@code PATH}, and never says what is missing.
 */
final class DllLoader {
  private static final int MISSING_SYMBOL = 127;
  private static final int FAILED_INITIALISER = 1114;
  private static final long NTDLL = Win32.findLoaded("ntdll.dll");
  private static final boolean IS_WINE = Win32.exportOf(NTDLL, "wine_get_version") != 0;

  private final String binding;
  private final List<File> lastResorts = new ArrayList<>();
  private File ownFolder;

  /** Those that wait for what they need, which may need them in turn. */
  private final Set<String> begun = new HashSet<>();

  DllLoader(String binding) {
    this.binding = binding;
  }

  static byte[] read(File file) throws IOException {
    try (InputStream stream = new FileInputStream(file)) {
      return stream.readAllBytes();
    }
  }

  static boolean holds(File file, byte[] bytes) throws IOException {
    return file.length() == bytes.length && Arrays.equals(read(file), bytes);
  }

  /**
   * Notes where a library was on the machine that bound it. That means something only under Wine:
   * on Windows, any user could make such a folder.
   */
  void noteBoundPath(String path) {
    if (IS_WINE) {
      lastResorts.add(new File("Z:".concat(path)).getParentFile());
    }
  }

  /** Has the stub library's folder searched first, whichever DLL needs another. */
  void prefer(File folder) {
    ownFolder = folder;
  }

  /** Returns the DLL of a name. The folder is that of the DLL which needs it, or null. */
  long require(String name, File folder) throws IOException {
    long module = Win32.findLoaded(name);
    if (module != 0) {
      return module;
    }
    for (File near : Arrays.asList(ownFolder, folder)) {
      if (near != null && new File(near, name).isFile()) {
        return load(new File(near, name));
      }
    }
    module = Win32.load(name, Win32.SEARCH_SYSTEM);
    File installed = module != 0 ? null : findInstalled(name);
    if (module == 0 && installed == null) {
      throw failure(
          "%s is not installed. Install it, add its folder to PATH, or bind with --bundle to ship it in the JAR"
              .formatted(name));
    }
    return module != 0 ? module : load(installed);
  }

  /** Throws if another binding has given the name of an installed library to a different one. */
  void refuseNamesake(String name) throws IOException {
    long module = Win32.findLoaded(name);
    File meant = module == 0 ? null : findInstalled(name);
    if (meant == null) {
      return;
    }
    File loaded = Win32.fileOf(module);
    // The user has no say in what the JVM has loaded. That is an upgrade.
    boolean isGiven =
        loaded.toPath().startsWith(System.getProperty("java.home")) || isOfSystem(loaded);
    if (!isGiven && !loaded.equals(meant) && !holds(loaded, read(meant))) {
      throw failure(
          "it needs %s, but the process already has another %s, from %s. Bind with --bundle, or use one version for both"
              .formatted(meant, name, loaded));
    }
  }

  long load(File file) throws IOException {
    PeFile dll = new PeFile(file.getPath(), read(file));
    begun.add(PeFile.keyOf(file.getName()));
    for (PeFile.Import needed : dll.imports) {
      if (!needed.isDelayed() && !begun.contains(PeFile.keyOf(needed.library()))) {
        require(needed.library(), file.getParentFile());
      }
    }
    if (IS_WINE) {
      // It would load the DLL all the same, and end the process at the call.
      requireSymbols(file, dll);
    }
    long module = Win32.load(file.getPath(), Win32.SEARCH_ITS_FOLDER | Win32.SEARCH_SYSTEM);
    if (module == -MISSING_SYMBOL) {
      requireSymbols(file, dll);
    }
    if (module <= 0) {
      throw failure(explain(file, -module));
    }
    return module;
  }

  private static boolean isOfSystem(File dll) {
    return dll.getParentFile().equals(Win32.fileOf(NTDLL).getParentFile());
  }

  private File findInstalled(String name) {
    List<File> folders = new ArrayList<>();
    for (String entry : Objects.requireNonNullElse(System.getenv("PATH"), "").split(";", -1)) {
      folders.add(new File(entry.replace("\"", "")));
    }
    folders.addAll(lastResorts);
    for (File folder : folders) {
      if (folder.isAbsolute() && new File(folder, name).isFile()) {
        return new File(folder, name);
      }
    }
    return null;
  }

  private void requireSymbols(File file, PeFile dll) {
    for (PeFile.Import needed : dll.imports) {
      long module = needed.isDelayed() ? 0 : Win32.findLoaded(needed.library());
      if (module == 0 || (IS_WINE && isOfSystem(Win32.fileOf(module)))) {
        continue;
      }
      for (String symbol : dll.symbolsOf(needed)) {
        if (Win32.exportOf(module, symbol) == 0) {
          throw failure(
              "%s is not the version that the binding was made for: it lacks %s, which %s needs. Install that version, or bind again"
                  .formatted(Win32.fileOf(module), symbol, file.getName()));
        }
      }
    }
  }

  private static String explain(File file, long error) {
    return error == FAILED_INITIALISER
        ? "an initialiser of %s failed".formatted(file.getName())
        : "Windows refused %s with error %d. If it is damaged, bind again; if a policy forbids DLLs there, install them and use -Dcxxtract.library.path"
            .formatted(file, error);
  }

  private UnsatisfiedLinkError failure(String reason) {
    return LoadFailure.of(binding, reason, null);
  }
}
