package fuzz.compiled;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fuzz.Seeds;
import harness.Report;
import harness.Workspace;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A library that GCC compiled gives Java the values that it gives a program that GCC compiled. */
class RandomLibrariesTest {
  private final Map<Library, List<String>> faults = new LinkedHashMap<>();

  @TempDir Path folder;

  @Test
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void javaAgreesWithGcc() throws IOException {
    for (long seed = Seeds.FIRST; seed < Seeds.END; ) {
      long end = Math.min(Seeds.END, (seed / Build.SEEDS + 1) * Build.SEEDS);
      var user = new Workspace(folder.resolve("from" + seed));
      check(user, LongStream.range(seed, end).mapToObj(Library::generate).toList());
      seed = end;
    }
    assertTrue(faults.isEmpty(), this::describeFaults);
  }

  private void check(Workspace user, List<Library> libraries) throws IOException {
    Build build = libraries.getFirst().build;
    // Libraries of one name would be one library to this process.
    String name = "random" + libraries.getFirst().seed;
    String concepts = build.hasConcepts() ? "#define CONCEPTS\n" : "";
    user.write("all.hpp", concepts + Library.PRELUDE + join(libraries, each -> each.header));
    Iterator<String> expected = askGcc(user, libraries, name).iterator();
    List<String> arguments =
        new ArrayList<>(List.of("all.hpp", "-t", "fuzzed", "-L.", "-l", name, "-D", build.macro()));
    if (build.tellsStandard()) {
      arguments.add("--std=c++" + build.standard());
    }
    user.cxxtract(arguments.toArray(String[]::new)).assertSuccess();
    Report report = user.report();
    int compared = 0;
    int skipped = 0;
    URL[] jar = {user.path("out/fuzzed.jar").toUri().toURL()};
    try (var loader = new URLClassLoader(jar, getClass().getClassLoader())) {
      for (Library library : libraries) {
        boolean maySkip = hasRightToSkip(report, library);
        for (Expression use : library.uses) {
          String wanted = expected.next();
          String actual = evaluate(use, loader);
          if (maySkip && actual.matches(".*(NoSuchMethod|ClassNotFound)Exception.*")) {
            skipped++;
            continue;
          }
          compared++;
          if (!actual.equals(wanted)) {
            faults
                .computeIfAbsent(library, _ -> new ArrayList<>())
                .add("%s gives %s, and with GCC %s".formatted(use.inCxx(), actual, wanted));
          }
        }
      }
    }
    System.out.printf(
        "Libraries %d to %d, %s: %d values compared, %d skipped, %d wrong so" + " far%n",
        libraries.getFirst().seed,
        libraries.getLast().seed,
        build,
        compared,
        skipped,
        faults.size());
    assertTrue(compared > 10 * skipped || libraries.size() < 30);
  }

  private static List<String> askGcc(Workspace user, List<Library> libraries, String name) {
    Build build = libraries.getFirst().build;
    String include = "#include \"all.hpp\"\n";
    user.write("library.cpp", include + join(libraries, each -> each.source));
    user.write(
        "oracle.cpp",
        libraries.stream()
            .flatMap(library -> library.uses.stream())
            .map(use -> "  __builtin_printf(\"%ld\\n\", long(" + use.inCxx() + "));\n")
            .collect(joining("", include + "int main() {\n", "}\n")));
    String gcc = "g++ -std=c++%d -D%s -w -Wno-psabi ".formatted(build.standard(), build.macro());
    for (String rest :
        List.of(
            "-fPIC -shared -fvisibility=hidden library.cpp -o lib" + name + ".so",
            "-fno-exceptions oracle.cpp -o oracle -L. -Wl,-rpath,$ORIGIN -l" + name)) {
      user.run((gcc + rest).split(" ")).assertSuccess();
    }
    return user.run(user.path("oracle").toString()).assertSuccess().out().lines().toList();
  }

  private static String join(List<Library> libraries, Function<Library, CharSequence> text) {
    return libraries.stream().map(text).collect(joining());
  }

  /** For one of the three reasons that the manual gives. */
  private static boolean hasRightToSkip(Report report, Library library) {
    return report.entries().stream()
        .filter(entry -> !entry.isBound() && entry.name().contains(library.mark()))
        .anyMatch(
            entry ->
                entry.reason().equals("unknown-layout")
                    ? !library.build.tellsStandard()
                        || entry.detail().contains("between bit-fields")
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

  private String describeFaults() {
    return faults.entrySet().stream()
        .limit(5)
        .map(
            each ->
                "Seed %d, %s:%n%s%n%s"
                    .formatted(
                        each.getKey().seed,
                        each.getKey().build,
                        String.join("\n", each.getValue()),
                        each.getKey().header))
        .collect(joining("\n", faults.size() + " libraries are wrong.\n", ""));
  }
}
