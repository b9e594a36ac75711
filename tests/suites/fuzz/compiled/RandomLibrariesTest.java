package fuzz.compiled;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fuzz.Oracle;
import fuzz.Seeds;
import harness.Target;
import harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A library that GCC compiled gives Java the values that it gives a program that GCC compiled. */
class RandomLibrariesTest {
  private final Map<Library, List<String>> faults = new LinkedHashMap<>();

  @TempDir Path folder;

  @Test
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void javaAgreesWithGcc() {
    for (long seed = Seeds.FIRST; seed < Seeds.END; ) {
      long end = Math.min(Seeds.END, (seed / Build.SEEDS + 1) * Build.SEEDS);
      var user = new Workspace(folder.resolve("from" + seed));
      check(user, seed, end);
      seed = end;
    }
    assertTrue(faults.isEmpty(), this::describeFaults);
  }

  private void check(Workspace user, long first, long end) {
    List<Library> libraries = Library.generate(first, end);
    Build build = libraries.getFirst().build;
    String concepts = build.hasConcepts() ? "#define CONCEPTS\n" : "";
    user.write("all.hpp", concepts + Library.PRELUDE + join(libraries, each -> each.header));
    askGcc(user, libraries);
    List<String> arguments =
        new ArrayList<>(List.of("all.hpp", "-t", "fuzzed", "-L.", "-lrandom", "-D", build.macro()));
    if (build.tellsStandard()) {
      arguments.add("--std=c++" + build.standard());
    }
    user.cxxtract(arguments.toArray(String[]::new)).assertSuccess();
    List<String> verdicts =
        user.runClass(Comparison.class, Oracle.JVM_FLAGS, Long.toString(first), Long.toString(end))
            .assertSuccess()
            .out()
            .lines()
            .toList();
    for (Library library : libraries) {
      List<String> wrong =
          verdicts.stream().filter(line -> line.startsWith(library.seed + " ")).toList();
      if (!wrong.isEmpty()) {
        faults.put(library, wrong);
      }
    }
    assertEquals(libraries.stream().mapToInt(each -> each.uses.size()).sum(), verdicts.size());
    int skipped = Collections.frequency(verdicts, "skipped");
    int compared = verdicts.size() - skipped;
    System.out.printf(
        "Libraries %d to %d, %s: %d values compared, %d skipped, %d wrong so far%n",
        first, end - 1, build, compared, skipped, faults.size());
    assertTrue(compared > 10 * skipped || libraries.size() < 30);
  }

  private static void askGcc(Workspace user, List<Library> libraries) {
    Build build = libraries.getFirst().build;
    user.write("library.cpp", "#include \"all.hpp\"\n" + join(libraries, each -> each.source));
    String dialect = "-std=c++%d -D%s ".formatted(build.standard(), build.macro());
    user.gxx((dialect + "-w -Wno-psabi -fPIC -fvisibility=hidden -c library.cpp").split(" "))
        .assertSuccess();
    user.gxx("-shared", "library.o", "-o", Target.TESTED.libraryFile("random")).assertSuccess();
    // A program of GCC's would not share a DLL's inline statics, as a binding does.
    String linking = Target.TESTED.isWindows() ? "library.o" : "-L. -Wl,-rpath,$ORIGIN -lrandom";
    Oracle.ask(
            user,
            libraries.stream().flatMap(each -> each.uses.stream()).map(Expression::inCxx),
            List.of((dialect + linking).split(" ")))
        .assertSuccess();
  }

  private static String join(List<Library> libraries, Function<Library, CharSequence> text) {
    return libraries.stream().map(text).collect(joining());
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
