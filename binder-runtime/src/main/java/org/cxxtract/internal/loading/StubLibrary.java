package org.cxxtract.internal.loading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.SymbolLookup;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.cxxtract.internal.platform.DynamicLinker;
import org.cxxtract.internal.platform.Image;
import org.cxxtract.internal.platform.Images;
import org.cxxtract.internal.platform.Platform;

/**
 * Finds the stub library that belongs to a set of Java classes.
 *
 * <p>This runs before a program's first call, so it avoids lambdas, whose first use is slow.
 */
final class StubLibrary {
  private static final String PATH_PROPERTY = "cxxtract.library.path";

  private final Class<?> anchor;
  private final String name;
  private final String fingerprint;
  private final String fileName;

  StubLibrary(Class<?> anchor, String name, String fingerprint) {
    this.anchor = anchor;
    this.name = name;
    this.fingerprint = fingerprint;
    this.fileName = System.mapLibraryName(name + "_stubs");
  }

  SymbolLookup load() throws IOException {
    Path installed = findInstalled();
    if (installed != null) {
      if (!isOurs(Files.readAllBytes(installed))) {
        throw fromAnotherRun(installed);
      }
      return DynamicLinker.open(name, installed.toString());
    }
    String resource = Libraries.resource(name, fileName);
    // Two bindings may have one name, so the first match need not be ours.
    List<URL> candidates = Collections.list(anchor.getClassLoader().getResources(resource));
    for (URL candidate : candidates) {
      byte[] bytes = read(candidate);
      if (isOurs(bytes)) {
        return open(candidate, bytes);
      }
    }
    throw candidates.isEmpty() ? missing(resource) : fromAnotherRun(candidates.getFirst());
  }

  private Path findInstalled() {
    for (String folder : System.getProperty(PATH_PROPERTY, "").split(File.pathSeparator, -1)) {
      if (!folder.isEmpty() && Files.exists(Path.of(folder, fileName))) {
        return Path.of(folder, fileName).toAbsolutePath();
      }
    }
    return null;
  }

  /** Looks at the bytes, so that a wrong library's initialisers never run. */
  private boolean isOurs(byte[] library) {
    return new String(library, ISO_8859_1).contains(fingerprint);
  }

  private SymbolLookup open(URL library, byte[] bytes) throws IOException {
    try (Images images = new Images(name)) {
      for (String file : new String(read(sibling(library, "bundled.txt")), UTF_8).split("\n", -1)) {
        if (!file.isEmpty()) {
          images.provide(new Image(file, read(sibling(library, file))));
        }
      }
      return images.open(new Image(fileName, bytes));
    }
  }

  /** Keeps the URL's handler, which may be one that only its class loader knows. */
  @SuppressWarnings("deprecation")
  private static URL sibling(URL url, String file) throws IOException {
    return new URL(url, URLEncoder.encode(file, UTF_8).replace("+", "%20"));
  }

  private static byte[] read(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    // A cached JAR stays open, and would be stale after a redeployment.
    connection.setUseCaches(false);
    try (InputStream stream = connection.getInputStream()) {
      return stream.readAllBytes();
    }
  }

  private UnsatisfiedLinkError missing(String resource) {
    return DynamicLinker.failure(
        name,
        """
        its JAR has no native code for this platform, %s. Run cxxtract on such a machine, or if \
        the JAR was repackaged, keep its resource %s\
        """
            .formatted(Platform.NAME, resource),
        null);
  }

  private UnsatisfiedLinkError fromAnotherRun(Object library) {
    return DynamicLinker.failure(
        name,
        """
        %s comes from another run of cxxtract than %s (fingerprint %s). Use the JAR and the stub \
        library of one run\
        """
            .formatted(library, anchor.getName(), fingerprint),
        null);
  }
}
