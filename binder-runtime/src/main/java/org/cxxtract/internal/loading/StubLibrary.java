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
import java.util.Collections;
import java.util.List;
import org.cxxtract.internal.platform.Platform;
import org.cxxtract.internal.platform.ProcessLocale;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Images;
import org.cxxtract.internal.platform.spi.LoadFailure;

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
    private final String text;
    private final int importList;

    Candidate(byte[] bytes) {
      image = new Image(fileName, bytes);
      text = new String(bytes, ISO_8859_1);
      String heading = fingerprint.concat(" imports");
      int start = text.indexOf(heading);
      importList = start < 0 ? -1 : start + heading.length();
    }

    boolean isOurs() {
      return isPrepared() || text.contains(fingerprint);
    }

    /** Whether it records what it relies on and prepares its own linking, as format 1 does not. */
    boolean isPrepared() {
      return importList >= 0;
    }

    List<String> imports() {
      int length = isPrepared() ? text.indexOf('\n', importList) - importList : 0;
      return length == 0
          ? List.of()
          : List.of(new String(image.bytes(), importList + 1, length - 1, UTF_8).split(" ", -1));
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
      Candidate library = new Candidate(Files.readAllBytes(installed));
      if (!library.isOurs()) {
        throw fromAnotherRun(installed);
      }
      return openInstalled(installed, library);
    }
    String resource = Libraries.resource(name, fileName);
    // Two bindings may have one name, so the first match need not be ours.
    List<URL> candidates = Collections.list(anchor.getClassLoader().getResources(resource));
    for (URL candidate : candidates) {
      Candidate library = new Candidate(read(candidate));
      if (library.isOurs()) {
        return open(candidate, library);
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

  private LoadedLibrary openInstalled(Path file, Candidate library) throws IOException {
    List<String> imports = loadImports(library);
    try (Images images = beginLoading(library)) {
      String root = images.openInstalled(file.toString(), imports);
      return new LoadedLibrary(name, root, library.isPrepared());
    }
  }

  private LoadedLibrary open(URL url, Candidate library) throws IOException {
    List<Image> bundle = new ArrayList<>();
    for (String file : new String(read(sibling(url, "bundled.txt")), UTF_8).split("\n", -1)) {
      if (!file.isEmpty()) {
        bundle.add(new Image(file, read(sibling(url, file))));
      }
    }
    List<String> imports = loadImports(library);
    try (Images images = beginLoading(library)) {
      return new LoadedLibrary(name, images.open(bundle, imports), library.isPrepared());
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
