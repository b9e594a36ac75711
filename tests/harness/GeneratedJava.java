package harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The Java sources in an output folder, and the JARs of the bindings that they import. */
public record GeneratedJava(Path output, List<Path> imports) {
  public GeneratedJava(Path output) {
    this(output, List.of());
  }

  /** Asserts that neither {@code javac -Xlint:all} nor {@code javadoc} has anything to say. */
  public void assertQuiet(Path scratch) throws IOException {
    run("javac", "-Xlint:all", "-proc:none", "-d", scratch.resolve("classes").toString());
    run("javadoc", "-quiet", "--no-fonts", "-d", scratch.resolve("pages").toString());
  }

  private void run(String tool, String... flags) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(flags));
    var modulePath = new StringJoiner(":").add(Project.RUNTIME_JAR.toString());
    imports.forEach(jar -> modulePath.add(jar.toString()));
    arguments.addAll(List.of("--module-path", modulePath.toString()));
    try (Stream<Path> files = Files.walk(output.resolve("src/java"))) {
      files.filter(Files::isRegularFile).map(Path::toString).forEach(arguments::add);
    }
    var messages = new StringWriter();
    var writer = new PrintWriter(messages);
    int status =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new));
    assertEquals("", messages.toString(), tool);
    assertEquals(0, status, tool);
  }
}
