package manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import harness.Project;
import harness.Result;
import harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Does what the manual says, and expects what it shows. README.md here explains the marks. */
class ManualTest {
  private static final String PATH =
      String.join(
          ":",
          Project.TOOL.getParent().toString(),
          System.getProperty("java.home") + "/bin",
          System.getenv("PATH"));

  static List<Path> allPages() throws IOException {
    try (Stream<Path> docs = Files.walk(Project.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Project.ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    }
  }

  @TestFactory
  List<DynamicTest> pages(@TempDir Path scratch) throws IOException {
    Pattern wanted = Pattern.compile(System.getenv().getOrDefault("PAGE", ""));
    return allPages().stream()
        .map(Project.ROOT::relativize)
        .filter(page -> wanted.matcher(page.toString()).find())
        .map(page -> dynamicTest(page.toString(), () -> follow(page, scratch)))
        .toList();
  }

  private static void follow(Path page, Path scratch) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "page");
    var reader = new Workspace(folder).setenv("PATH", PATH);
    String printed = "";
    for (Snippet snippet : Snippet.in(Files.readString(Project.ROOT.resolve(page)))) {
      String place = page + ":" + snippet.line();
      switch (snippet.mark()) {
        case "run", "fails" -> {
          Result result = reader.run("bash", "-e", "-c", "exec 2>&1\n" + snippet.text());
          assertEquals(snippet.mark().equals("run") ? 0 : 1, result.status(), place + " " + result);
          printed = result.out();
        }
        case "output" ->
            assertTrue(snippet.describes(printed), place + " is not what came:\n" + printed);
        case String mark when mark.startsWith("file=") ->
            reader.write(mark.substring("file=".length()), snippet.text());
        default -> fail(place + " has the unknown mark " + snippet.mark());
      }
    }
  }

  @Test
  void outputMustMatchWholeButForDots() {
    List<Snippet> snippets =
        Snippet.in("```\nshown\n```\n\n```text output\na ... c\n...\nz\n```\n");
    assertEquals(List.of(new Snippet(5, "output", "a ... c\n...\nz\n")), snippets);
    assertTrue(snippets.getFirst().describes("a b c\n1\n2\n\tz\n"));
    assertFalse(snippets.getFirst().describes("a b d\nz\n"));
    assertFalse(snippets.getFirst().describes("a b c\nz\nmore\n"));
  }
}
