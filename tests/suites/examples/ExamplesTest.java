package examples;

import com.google.gson.Gson;
import harness.GeneratedJava;
import harness.Project;
import harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  private static final Path EXAMPLES = Project.ROOT.resolve("examples");
  private static final List<String> LARGE = List.of("opencv", "rocksdb");

  /** An example with a file named {@code slow} runs only on request. */
  static List<String> examples() throws IOException {
    try (Stream<Path> folders = Files.list(EXAMPLES)) {
      return folders
          .filter(folder -> Files.exists(folder.resolve("args")))
          .filter(folder -> !Files.exists(folder.resolve("slow")))
          .map(folder -> folder.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void printsWhatIsExpected(String name, @TempDir Path scratch) throws IOException {
    List<String> expected = Files.readAllLines(EXAMPLES.resolve(name).resolve("expected.txt"));
    new Workspace(Project.ROOT)
        .setenv("NO_BUILD", "1")
        .run("./dev", "example", name)
        .assertPrints(expected.toArray(String[]::new));
    Path output = Project.ROOT.resolve("build/examples/" + name + "/out");
    new GeneratedJava(output).assertQuiet(scratch);
    if (LARGE.contains(name)) {
      assertLinksAndIsMostlyBound(name, output);
    }
  }

  /** The check of {@code ./dev corpus}, on a binding that is there already. */
  private static void assertLinksAndIsMostlyBound(String name, Path output) {
    String gson = Gson.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    String coverage = "benchmarks/corpus/Coverage.java";
    new Workspace(Project.ROOT)
        .java(
            List.of(
                "-cp", output + "/*:" + gson, coverage, name, "95", output.toString(), "0", "0"))
        .assertSuccess();
  }
}
