package org.cxxtract.internal.loading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.cxxtract.internal.platform.Platform;
import org.cxxtract.internal.platform.ProcessLocale;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Images;
import org.cxxtract.internal.platform.spi.LoadFailure;
import org.cxxtract.internal.process.OwnJar;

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
  private final Libraries.Importer importer;

  /** A stub library's bytes. They are read before it loads, so that a wrong one never runs. */
  private final class Candidate {
    final Image image;

    /** Null unless a class loader has found it. */
    final URL url;

    private final int importList;

    Candidate(byte[] bytes, URL url) {
      this.url = url;
      image = new Image(fileName, bytes);
      String heading = fingerprint.concat(" imports");
      int start = indexOf(bytes, heading);
      importList = start < 0 ? -1 : start + heading.length();
    }

    boolean isOurs() {
      return isPrepared() || indexOf(image.bytes(), fingerprint) >= 0;
    }

    /** Whether it records what it relies on and prepares its own linking, as format 1 does not. */
    boolean isPrepared() {
      return importList >= 0;
    }

    List<String> imports() {
      byte[] bytes = image.bytes();
      int end = importList;
      while (isPrepared() && bytes[end] != '\n') {
        end++;
      }
      return end == importList
          ? List.of()
          : List.of(new String(bytes, importList + 1, end - importList - 1, UTF_8).split(" ", -1));
    }
  }

  StubLibrary(Class<?> anchor, String name, String fingerprint, Libraries.Importer importer) {
    this.anchor = anchor;
    this.name = name;
    this.fingerprint = fingerprint;
    this.fileName = System.mapLibraryName(name + "_stubs");
    this.importer = importer;
  }

  LoadedLibrary load() throws IOException {
    Path installed = findInstalled();
    if (installed != null) {
      Candidate library = new Candidate(Files.readAllBytes(installed), null);
      if (!library.isOurs()) {
        throw fromAnotherRun(installed);
      }
      return openInstalled(installed, library);
    }
    String resource = Libraries.resource(name, fileName);
    byte[] own = OwnJar.read(anchor, resource);
    Candidate first = own == null ? null : new Candidate(own, null);
    if (first != null && first.isOurs()) {
      return open(first);
    }
    // Two bindings may have one name, so the first match need not be ours.
    List<URL> candidates = Collections.list(anchor.getClassLoader().getResources(resource));
    for (URL candidate : candidates) {
      Candidate library = new Candidate(read(candidate), candidate);
      if (library.isOurs()) {
        return open(library);
      }
    }
    throw candidates.isEmpty() ? missing(resource) : fromAnotherRun(candidates.getFirst());
  }

  /** Horspool's search, which skips most bytes. The JDK's visits each, and is not yet compiled. */
  static int indexOf(byte[] bytes, String text) {
    byte[] wanted = text.getBytes(ISO_8859_1);
    int last = wanted.length - 1;
    int[] steps = new int[256];
    Arrays.fill(steps, wanted.length);
    for (int i = 0; i < last; i++) {
      steps[wanted[i] & 0xFF] = last - i;
    }
    for (int start = 0; start + last < bytes.length; start += steps[bytes[start + last] & 0xFF]) {
      if (bytes[start + last] == wanted[last]
          && Arrays.equals(bytes, start, start + last, wanted, 0, last)) {
        return start;
      }
    }
    return -1;
  }

  private Path findInstalled() {
    for (String folder : System.getProperty(PATH_PROPERTY, "").split(File.pathSeparator, -1)) {
      if (!folder.isEmpty() && Files.exists(Path.of(folder, fileName))) {
        return Path.of(folder, fileName).toAbsolutePath();
      }
    }
    return null;
  }

  private LoadedLibrary openInstalled(Path file, Candidate library) throws IOException {
    List<String> imports = loadImports(library);
    try (Images images = beginLoading(library)) {
      String root = images.openInstalled(file.toString(), imports);
      return new LoadedLibrary(name, root, library.isPrepared(), false);
    }
  }

  private LoadedLibrary open(Candidate library) throws IOException {
    List<Image> bundle = new ArrayList<>();
    for (String file : new String(readBeside(library, "bundled.txt"), UTF_8).split("\n", -1)) {
      if (!file.isEmpty()) {
        bundle.add(new Image(file, readBeside(library, file)));
      }
    }
    List<String> imports = loadImports(library);
    try (Images images = beginLoading(library)) {
      String root = images.open(bundle, imports);
      return new LoadedLibrary(name, root, library.isPrepared(), library.url == null);
    }
  }

  /** This is the first native call, which may wait for FFM. So all reading comes before it. */
  private Images beginLoading(Candidate library) throws IOException {
    ProcessLocale.reset();
    return Platform.SYSTEM.images(name, library.image, library.isPrepared());
  }

  private List<String> loadImports(Candidate library) {
    List<String> paths = new ArrayList<>();
    for (String javaPackage : library.imports()) {
      LoadedLibrary imported = importer.loadImported(javaPackage);
      // Those of format 1 share nothing among themselves, so none has the only copy of a static.
      if (imported != null && imported.isPrepared()) {
        paths.add(imported.path);
      }
    }
    return paths;
  }

  private byte[] readBeside(Candidate library, String file) throws IOException {
    if (library.url != null) {
      return read(sibling(library.url, file));
    }
    String resource = Libraries.resource(name, file);
    byte[] bytes = OwnJar.read(anchor, resource);
    if (bytes == null) {
      throw new IOException("its JAR lacks the resource " + resource);
    }
    return bytes;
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
    Libraries.refuseIfForOthers(anchor, name);
    return LoadFailure.of(
        name,
        """
        its JAR has no native code for this platform, %s. Run cxxtract on such a machine, or if \
        the JAR was repackaged, keep its resource %s\
        """
            .formatted(Platform.NAME, resource),
        null);
  }

  private UnsatisfiedLinkError fromAnotherRun(Object library) {
    return LoadFailure.of(
        name,
        """
        %s comes from another run of cxxtract than %s (fingerprint %s). Use the JAR and the stub \
        library of one run\
        """
            .formatted(library, anchor.getName(), fingerprint),
        null);
  }
}
