package org.cxxtract.internal.loading;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.cxxtract.internal.platform.PlatformName;
import org.cxxtract.internal.platform.ProcessLocale;
import org.cxxtract.internal.platform.spi.LoadFailure;

/** Loads the native half of a binding. */
public final class Libraries {
  // A stub library has state that belongs to one set of Java classes, so each loader gets a copy.
  private static final Map<ClassLoader, Map<String, LoadedLibrary>> LOADED = new WeakHashMap<>();

  /** Loads the bindings that another was made to import. */
  public interface Importer {
    /** Returns null if the program lacks that binding, and so cannot be using it. */
    LoadedLibrary loadImported(String javaPackage);
  }

  private Libraries() {}

  /**
   * Returns the symbols of a binding's stub library and of the libraries that it links.
   *
   * @param anchor a class of the binding, whose JAR holds the library
   * @param name the binding's name, or with no fingerprint a system library's
   * @param fingerprint that of the run that made the Java classes, or empty
   * @throws UnsatisfiedLinkError with the cause and the fix
   */
  public static synchronized LoadedLibrary load(
      Class<?> anchor, String name, String fingerprint, Importer importer) {
    if (fingerprint.isEmpty()) {
      ProcessLocale.reset();
      return new LoadedLibrary(name, name, false);
    }
    Map<String, LoadedLibrary> loaded = LOADED.get(anchor.getClassLoader());
    if (loaded == null) {
      loaded = new HashMap<>();
      LOADED.put(anchor.getClassLoader(), loaded);
    }
    LoadedLibrary symbols = loaded.get(fingerprint);
    if (symbols == null) {
      try {
        symbols = new StubLibrary(anchor, name, fingerprint, importer).load();
      } catch (IOException e) {
        throw LoadFailure.of(
            name, e.getClass() == IOException.class ? e.getMessage() : e.toString(), e);
      }
      loaded.put(fingerprint, symbols);
    }
    symbols.checkVersions();
    return symbols;
  }

  /** Names a file among a binding's resources for this platform. */
  public static String resource(String binding, String file) {
    return resource(binding, PlatformName.CURRENT, file);
  }

  /** Throws if a binding has native code for other platforms, and lists them. */
  public static void refuseIfForOthers(Class<?> anchor, String binding) {
    List<String> others = new ArrayList<>();
    for (String target : PlatformName.TARGETS) {
      if (!target.equals(PlatformName.CURRENT)
          && anchor.getClassLoader().getResource(resource(binding, target, "leaves")) != null) {
        others.add(target);
      }
    }
    if (!others.isEmpty()) {
      throw LoadFailure.of(binding, PlatformName.notAmong(others), null);
    }
  }

  private static String resource(String binding, String platform, String file) {
    return String.join("/", "META-INF/cxxtract", binding, platform, file);
  }
}
