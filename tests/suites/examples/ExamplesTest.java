package examples;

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
    new GeneratedJava(Project.ROOT.resolve("build/examples/" + name + "/out")).assertQuiet(scratch);
  }
}
