package org.cxxtract.internal.process;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/**
 * A short way to the resources of the JAR that a class came from. A class loader searches all the
 * JDK's modules first, which adds a tenth to the time of a program's first call.
 */
public final class OwnJar {
  /** By their URL. They stay open, as they do in the system class loader. */
  private static final Map<String, JarFile> OPEN = new ConcurrentHashMap<>();

  private OwnJar() {}

  /** Returns an entry's bytes, or null if the class loader has to be asked. */
  public static byte[] read(Class<?> type, String resource) throws IOException {
    JarFile jar = of(type);
    ZipEntry entry = jar == null ? null : jar.getEntry(resource);
    if (entry == null) {
      return null;
    }
    byte[] bytes = new byte[Math.toIntExact(entry.getSize())];
    try (InputStream stream = jar.getInputStream(entry)) {
      return stream.readNBytes(bytes, 0, bytes.length) == bytes.length ? bytes : null;
    }
  }

  /** Any other loader may have its own idea of resources, and may be closed. */
  private static JarFile of(Class<?> type) {
    if (type.getClassLoader() != ClassLoader.getSystemClassLoader()) {
      return null;
    }
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL url = source == null ? null : source.getLocation();
    if (url == null || !url.getProtocol().equals("file") || !url.getPath().endsWith(".jar")) {
      return null;
    }
    JarFile jar = OPEN.get(url.toString());
    if (jar == null) {
      try {
        jar = new JarFile(new File(url.toURI()), true, JarFile.OPEN_READ, JarFile.runtimeVersion());
      } catch (IOException | URISyntaxException | IllegalArgumentException unusual) {
        return null;
      }
      OPEN.put(url.toString(), jar);
    }
    return jar;
  }
}
