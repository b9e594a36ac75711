package fuzz.compiled;

import fuzz.Oracle;
import harness.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** Makes the uses of a run of libraries, in their folder and in a JVM of the target. */
final class Comparison {
  private Comparison() {}

  /**
   * Takes the first seed and the end. It prints a line for each use: "right", "skipped", or the
   * seed and what is wrong.
   */
  public static void main(String[] arguments) throws IOException {
    List<Library> libraries =
        Library.generate(Long.parseLong(arguments[0]), Long.parseLong(arguments[1]));
    Iterator<String> expected = Files.readAllLines(Path.of(Oracle.VALUES)).iterator();
    var report = new Report(Path.of("out"));
    try (var loader = Oracle.loadBinding()) {
      for (Library library : libraries) {
        boolean maySkip = hasRightToSkip(report, library);
        for (Expression use : library.uses) {
          String wanted = expected.next();
          String actual = evaluate(use, loader);
          if (actual.equals(wanted)) {
            System.out.println("right");
          } else if (maySkip && actual.matches(".*(NoSuchMethod|ClassNotFound)Exception.*")) {
            System.out.println("skipped");
          } else {
            System.out.printf(
                "%d %s gives %s, and with GCC %s%n",
                library.seed, use.inCxx(), actual.replaceAll("\\R", " "), wanted);
          }
        }
      }
    }
  }

  /** For one of the reasons that the manual gives. */
  private static boolean hasRightToSkip(Report report, Library library) {
    return report.entries().stream()
        .filter(entry -> !entry.isBound() && entry.name().contains(library.mark()))
        .anyMatch(
            entry ->
                entry.reason().equals("unknown-layout")
                    ? !library.build.tellsStandard()
                        || entry.detail().matches(".*(between|packed) bit-fields.*")
                    : entry.detail().contains("unnamed bit-field"));
  }

  private static String evaluate(Expression use, ClassLoader loader) {
    try {
      Object value = use.inJava(loader);
      return Long.toString(
          value instanceof Boolean truth ? (truth ? 1 : 0) : ((Number) value).longValue());
    } catch (ReflectiveOperationException | RuntimeException e) {
      return (e.getCause() == null ? e : e.getCause()).toString();
    }
  }
}
