package golden;

import harness.Project;
import harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder of tests/golden must give what its folder {@code expected} holds. */
@Execution(ExecutionMode.CONCURRENT)
class GoldenTest {
  private static final Path CASES = Project.ROOT.resolve("tests/golden");
  private static final String OUTPUTS =
      "glob:{report.json,src/java/**,src/cpp/stubs*.c,src/cpp/stubs*.cpp}";

  static List<String> cases() throws IOException {
    try (Stream<Path> folders = Files.list(CASES)) {
      return folders.map(folder -> folder.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void outputsAreAsExpected(String name, @TempDir Path temporary) throws IOException {
    Path folder = temporary.toRealPath();
    var user = new Workspace(folder);
    user.run("cp", "-r", CASES.resolve(name) + "/.", ".").assertSuccess();
    for (String source : List.of("libapi.c", "libapi.cpp")) {
      if (Files.exists(user.path(source))) {
        user.run("gcc", "-w", "-shared", "-fPIC", source, "-o", "libapi.so").assertSuccess();
      }
    }
    user.cxxtract("@args").assertSuccess();
    for (Path file : outputsIn(user.path("out"))) {
      user.write("actual/" + file, portable(user.read("out/" + file), folder));
    }

    String expected = CASES.resolve(name).resolve("expected").toString();
    if (System.getenv("UPDATE_GOLDEN") != null) {
      user.run("rm", "-rf", expected).assertSuccess();
      user.run("cp", "-r", "actual", expected).assertSuccess();
    }
    user.run("diff", "-ruN", expected, "actual").assertSuccess();
  }

  private static List<Path> outputsIn(Path output) throws IOException {
    try (Stream<Path> files = Files.walk(output)) {
      return files
          .filter(file -> Files.isRegularFile(file) && !file.toString().contains("/jspecify/"))
          .map(output::relativize)
          .filter(output.getFileSystem().getPathMatcher(OUTPUTS)::matches)
          .toList();
    }
  }

  /**
   * Takes out what depends on the machine, and what would only blur a diff: the digest of all the
   * rest, and each {@code #line} that does not name the case's header.
   */
  private static String portable(String text, Path folder) {
    return text.replace(folder + "/", "")
        .replaceAll("(?m)^#line (?!\\d+ \"api\\.).*\n", "")
        .replaceAll("fingerprint = \"\\p{XDigit}+\"", "fingerprint = \"\"");
  }
}
