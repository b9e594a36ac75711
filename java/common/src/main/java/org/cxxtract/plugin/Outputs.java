package org.cxxtract.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes the tool's outputs a part of a project, so that its JAR holds the binding and its IDE sees
 * the sources.
 */
public final class Outputs {
  /** String literals are matched too, so that the text in them stays as it is. */
  private static final Pattern JSPECIFY_NAME =
      Pattern.compile(
          "\"(?:[^\"\\\\\n]++|\\\\.)*+\"|(?m)(^import |@)org\\.jspecify\\.annotations\\.");

  private Outputs() {}

  /**
   * Brings a folder of sources and a folder of resources up to date with the tool's folder.
   *
   * @param hasJspecify if false, the sources get the runtime's annotations of the same names
   */
  public static void unpack(Path output, Path sources, Path resources, boolean hasJspecify)
      throws IOException {
    mirror(
        output.resolve("src/java"),
        sources,
        file -> !file.equals("module-info.java") && !file.startsWith("org/jspecify/"),
        hasJspecify ? UnaryOperator.identity() : Outputs::withoutJspecify);
    try (FileSystem jar = FileSystems.newFileSystem(bindingJar(output))) {
      mirror(
          jar.getPath("/"),
          resources,
          file -> !file.endsWith(".class") && !file.equals("META-INF/MANIFEST.MF"),
          UnaryOperator.identity());
    }
  }

  private static byte[] withoutJspecify(byte[] source) {
    return JSPECIFY_NAME
        .matcher(new String(source, UTF_8))
        .replaceAll(name -> name.group(1) == null ? "$0" : "$1org.cxxtract.metadata.")
        .getBytes(UTF_8);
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
  private static void mirror(
      Path from, Path to, Predicate<String> isWanted, UnaryOperator<byte[]> edit)
      throws IOException {
    Files.createDirectories(to);
    for (String file : filesUnder(to)) {
      if (!Files.exists(from.resolve(file))) {
        Files.delete(to.resolve(file));
      }
    }
    for (String file : filesUnder(from)) {
      if (isWanted.test(file)) {
        writeIfChanged(to.resolve(file), edit.apply(Files.readAllBytes(from.resolve(file))));
      }
    }
  }

  /** Leaves a file alone if it has these bytes, and returns whether it wrote them. */
  public static boolean writeIfChanged(Path file, byte[] bytes) throws IOException {
    if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), bytes)) {
      return false;
    }
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
    return true;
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
