package org.cxxtract.plugin;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes the tool's outputs a part of a project, so that its JAR holds the binding and its IDE sees
 * the sources.
 */
public final class Outputs {
  private Outputs() {}

  /** Brings a folder of sources and a folder of resources up to date with the tool's folder. */
  public static void unpack(Path output, Path sources, Path resources) throws IOException {
    mirror(output.resolve("src/java"), sources, file -> !file.equals("module-info.java"));
    try (FileSystem jar = FileSystems.newFileSystem(bindingJar(output))) {
      mirror(
          jar.getPath("/"),
          resources,
          file -> !file.endsWith(".class") && !file.equals("META-INF/MANIFEST.MF"));
    }
  }

  /** The flag that lets the binder call native code. */
  public static String nativeAccessFlag(boolean isModular) {
    return "--enable-native-access=ALL-UNNAMED" + (isModular ? ",org.cxxtract" : "");
  }

  private static Path bindingJar(Path output) throws IOException {
    try (Stream<Path> files = Files.list(output)) {
      return files
          .filter(
              file -> file.toString().endsWith(".jar") && !file.endsWith("cxxtract-runtime.jar"))
          .findFirst()
          .orElseThrow(() -> new ToolException("cxxtract wrote no JAR in " + output));
    }
  }

  /** A file that has not changed keeps its date, so that nothing is compiled again for it. */
  private static void mirror(Path from, Path to, Predicate<String> isWanted) throws IOException {
    Files.createDirectories(to);
    for (String file : filesUnder(to)) {
      if (!Files.exists(from.resolve(file))) {
        Files.delete(to.resolve(file));
      }
    }
    for (String file : filesUnder(from)) {
      Path target = to.resolve(file);
      if (isWanted.test(file)
          && (!Files.exists(target) || Files.mismatch(from.resolve(file), target) >= 0)) {
        Files.createDirectories(target.getParent());
        Files.write(target, Files.readAllBytes(from.resolve(file)));
      }
    }
  }

  private static List<String> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .toList();
    }
  }
}
