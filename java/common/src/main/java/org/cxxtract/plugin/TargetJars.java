package org.cxxtract.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Copies of a project's JAR that each have the native code of one platform. */
public final class TargetJars {
  private static final Pattern NATIVE = Pattern.compile("META-INF/cxxtract/[^/]+/([^/]+)/.*");

  private TargetJars() {}

  /** Writes NAME-PLATFORM.jar in a folder for each platform in NAME.jar, and returns them. */
  public static Map<String, Path> write(Path jar, Path folder) throws IOException {
    String stem = jar.getFileName().toString().replaceFirst("\\.jar$", "");
    Map<String, Path> copies = new TreeMap<>();
    Files.createDirectories(folder);
    try (var whole = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(whole.entries())) {
        String platform = platformOf(entry);
        if (platform != null && !copies.containsKey(platform)) {
          Path copy = folder.resolve(stem + "-" + platform + ".jar");
          copy(whole, platform, copy);
          copies.put(platform, copy);
        }
      }
    }
    if (copies.isEmpty()) {
      throw new ToolException(jar + " has no binding, so there is no JAR for each target.");
    }
    return copies;
  }

  private static String platformOf(ZipEntry entry) {
    Matcher matcher = NATIVE.matcher(entry.getName());
    return matcher.matches() ? matcher.group(1) : null;
  }

  private static void copy(ZipFile whole, String platform, Path file) throws IOException {
    try (var copy = new ZipOutputStream(Files.newOutputStream(file))) {
      for (ZipEntry entry : Collections.list(whole.entries())) {
        String owner = platformOf(entry);
        if (owner == null || owner.equals(platform)) {
          var twin = new ZipEntry(entry.getName());
          twin.setTimeLocal(entry.getTimeLocal());
          copy.putNextEntry(twin);
          try (InputStream bytes = whole.getInputStream(entry)) {
            bytes.transferTo(copy);
          }
        }
      }
    }
  }
}
