package org.cxxtract.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command line under construction. */
public final class Arguments {
  private static final Pattern HEADER = Pattern.compile(".*\\.(h|H|hh|hpp|hxx|h\\+\\+)");
  private static final Pattern SOURCE = Pattern.compile(".*\\.(c|C|cc|cpp|cxx|c\\+\\+)");

  private final List<String> words = new ArrayList<>();

  /** Adds the option once for each value, attached, so that no value is taken for an option. */
  public Arguments each(String option, Collection<?> values) {
    values.forEach(value -> value(option, value));
    return this;
  }

  /** Adds nothing for null or empty text. */
  public Arguments value(String option, Object value) {
    if (value != null && !value.toString().isEmpty()) {
      words.add(option + "=" + value);
    }
    return this;
  }

  public Arguments flag(String option, boolean isSet) {
    if (isSet) {
      words.add(option);
    }
    return this;
  }

  /**
   * Adds the headers, and the project's own code in {@code ownFolder}, which joins the include
   * path. With no headers named, the binding is of those in that folder. A binding of such headers
   * compiles the folder's sources, unless it names its own.
   *
   * @param hasOtherInput whether a configuration file or raw arguments may name the headers
   */
  public Arguments code(
      Path project,
      Path ownFolder,
      List<String> headers,
      Collection<?> sources,
      boolean hasOtherInput)
      throws IOException {
    words.addAll(headers);
    each("--source", sources);
    if (!Files.isDirectory(ownFolder)) {
      return this;
    }
    value("--include-dir", ownFolder);
    if (headers.isEmpty() && !hasOtherInput) {
      filesIn(ownFolder, HEADER).forEach(header -> words.add(header.toString()));
    }
    boolean isOwnCode =
        headers.isEmpty() || headers.stream().anyMatch(header -> isIn(ownFolder, project, header));
    return isOwnCode && sources.isEmpty() ? each("--source", filesIn(ownFolder, SOURCE)) : this;
  }

  /** Ends with {@code raw}, which may hold {@code --} and compiler flags. */
  public List<String> toList(List<String> raw) {
    return Stream.concat(words.stream(), raw.stream()).toList();
  }

  private static boolean isIn(Path folder, Path project, String header) {
    return Stream.of(project, folder)
        .map(base -> base.resolve(header).normalize())
        .anyMatch(file -> file.startsWith(folder.normalize()) && Files.exists(file));
  }

  private static List<Path> filesIn(Path folder, Pattern kind) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> kind.matcher(file.getFileName().toString()).matches())
          .filter(file -> Files.isRegularFile(file) && !file.toFile().isHidden())
          .sorted()
          .toList();
    }
  }
}
