package command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputsTest extends CommandCase {
  @Test
  void javacReportsAWrongCallThoughItLacksJspecify() {
    user.write(
        "a.hpp", "struct A {};\ninline void put(const A&) {}\ninline void put(const A&, A&) {}");
    user.cxxtract("a.hpp").assertSuccess();
    user.write("Wrong.java", "void main() { a.Globals.put(1, 2, 3); }");
    user.run("javac", "-cp", "out/*", "Wrong.java")
        .assertFailure("no suitable method found for put");
  }

  @Test
  void anErrorInMachineCodeCostsOnlyItsFunction() {
    user.write("a.hpp", "inline void bad() { asm(\"nonsense\"); }\ninline int good() { return 1; }")
        .cxxtract("a.hpp", "--verbose")
        .assertSuccess()
        .assertSays("Starting again", "1 does-not-compile", "s of CPU (");
    user.runMain("void main() { IO.println(a.Globals.good()); }").assertPrints("1");
  }

  @Test
  void theSameInputGivesTheSameBytes() {
    user.write("b.hpp", "#include <string>\nstruct B { std::string s; virtual ~B() {} }; int f();")
        .write("b.cpp", "int f() { return 1; }");
    user.cxxtract("b.hpp", "--source", "b.cpp")
        .assertSuccess()
        .assertSays("Wrote out/b.jar", "--enable-native-access=ALL-UNNAMED -cp 'out/*'");
    user.setenv("TZ", "Asia/Tokyo")
        .cxxtract("b.hpp", "--source", "b.cpp", "-o", "deeper/other")
        .assertSuccess();
    user.run("diff", "-r", "out", "deeper/other").assertPrints();
    user.run("ls", "out", "out/src")
        .assertPrints(
            "out:",
            "b.jar",
            "cxxtract-runtime.jar",
            "libb_stubs.so",
            "nullness.JAR",
            "report.json",
            "src",
            "",
            "out/src:",
            "b-sources.jar",
            "cpp",
            "java");
  }

  @Test
  void workIsDoneOnlyAfterAChange() throws IOException {
    String[] arguments = {"b.hpp", "-I", "first", "-I", "second", "--depfile", "b.d"};
    user.write("b.hpp", "#include <value.h>\nconstexpr int kValue = VALUE;")
        .write("first/unrelated.h", "")
        .write("second/value.h", "#define VALUE 1");
    user.cxxtract(arguments).assertSuccess();
    assertTrue(user.read("b.d").contains("my\\ café/second/value.h"));

    user.write("second/value.h", "#define VALUE 1").write("first/unrelated.h", "int changed;");
    assertEquals("", user.cxxtract(arguments).assertSays("Up to date").err());

    user.write("second/value.h", "#define VALUE 2").cxxtract(arguments).assertSays("Wrote");
    user.write("first/value.h", "#define VALUE 3").cxxtract(arguments).assertSays("Wrote");
    Files.delete(user.path("out/b.jar"));
    user.cxxtract(arguments).assertSays("Wrote");
    user.runMain("void main() { IO.println(b.Globals.kValue); }").assertPrints("3");
  }

  @Test
  void theLastGoodOutputsSurviveAnErrorAndAKill() throws IOException, InterruptedException {
    user.cxxtract("a.hpp").assertSuccess();
    user.write("a.hpp", "int f(").cxxtract("a.hpp").assertFailure("expected");

    user.write("a.hpp", "inline int two() { return 22; }");
    Process doomed = user.start(List.of(Project.TOOL.toString(), "a.hpp"));
    try (BufferedReader progress = doomed.errorReader()) {
      assertTrue(progress.lines().anyMatch(line -> line.startsWith("Mapping")));
      doomed.destroyForcibly().waitFor();
    }
    user.runMain("void main() { IO.println(a.Globals.two()); }").assertPrints("2");

    user.cxxtract("a.hpp", "-t", "renamed").assertSuccess();
    assertFalse(Files.exists(user.path("out/a.jar")));
    assertFalse(Files.exists(user.path("out/src/java/a")));
    user.run("ls", "-A", "out/.cxxtract").assertPrints("run.json");
  }
}
