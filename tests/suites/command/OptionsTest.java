package command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest extends CommandCase {
  @Test
  void jextractsWorkflowWorks() {
    user.write("compile_flags.txt", "-Iinclude\r\n-DLIMIT=7\r\n")
        .write(
            "include/lib.h",
            """
            #define MAXIMUM LIMIT
            struct point { int x; };
            static inline int kept(void) { return 1; }
            static inline int dropped(void) { return 2; }
            """);
    user.cxxtract("--dump-includes", "includes.txt", "lib.h").assertSuccess();
    assertFalse(Files.exists(user.path("out")));
    user.write(
        "includes.txt",
        user.read("includes.txt")
            .lines()
            .filter(line -> !line.contains("dropped"))
            .collect(Collectors.joining("\r\n", "\uFEFF", "\r\n")));

    user.cxxtract("@includes.txt", "--header-class-name", "lib_h", "-t", "org.lib", "<lib.h>")
        .assertSuccess();
    assertEquals("excluded", user.report().get("dropped").reason());
    user.runMain(
            """
            import org.lib.*;
            void main() { IO.println(lib_h.MAXIMUM + lib_h.kept() + point.create().x()); }
            """)
        .assertPrints("8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--depfile", "--dump-includes", "--list-inputs"})
  void aListReplacesOnlyAnEarlierOne(String option) {
    user.write("b.hpp", "#include \"empty.h\"\n" + TWO).write("empty.h", "");
    user.cxxtract(option, "a.hpp", "b.hpp").assertFailure("a.hpp exists", option);
    user.cxxtract(option, "empty.h", "b.hpp").assertFailure("is an input");
    assertEquals(TWO, user.read("a.hpp"));
    assertFalse(Files.exists(user.path("out")));

    user.cxxtract(option, "list", "b.hpp").assertSuccess();
    user.cxxtract(option, "list", "b.hpp").assertSuccess();
    user.write("list", "# Mine.\n" + user.read("list"))
        .cxxtract(option, "list", "b.hpp")
        .assertFailure("list exists");
  }

  @Test
  void aConfigurationCanHoldEverything() {
    user.write("lib/include/sum.hpp", "int add(int a, int b); constexpr int kBits = BITS;")
        .write("lib/sum.cpp", "int add(int a, int b) { return a + b; }")
        .write(
            "lib/sum.pc",
            """
            Name: sum
            Description: sum
            Version: 1
            Cflags: -I${pcfiledir}/include -DBITS=8
            Libs: -L${pcfiledir} -lsum
            """)
        .write(
            "settings/c.toml",
            """
            header = "sum.hpp"
            pkg-config = "sum"
            target-package = "maths"
            output = "../out"
            quiet = true

            [rules]
            add = { rename = "plus" }
            """);
    user.run("g++", "-shared", "-fPIC", "lib/sum.cpp", "-o", "lib/libsum.so").assertSuccess();
    user.setenv("PKG_CONFIG_PATH", "lib").cxxtract("--config", "settings/c.toml").assertPrints();
    user.runMain("void main() { IO.println(maths.Globals.plus(maths.Globals.kBits, 1)); }")
        .assertPrints("9");
    user.cxxtract("explain", "add").assertSays("plus(", "sum.hpp:1");
  }

  @Test
  void inputsCanBeListedWithoutBinding() {
    user.write("b.hpp", "#include \"a.hpp\"")
        .write("b.cpp", "#include \"private.h\"")
        .write("private.h", "")
        .write("args", "b.hpp --source b.cpp");
    user.cxxtract("@args", "--list-inputs", "inputs.txt").assertSuccess();
    List<String> inputs = user.read("inputs.txt").lines().toList();
    for (String file : List.of("args", "a.hpp", "b.hpp", "b.cpp", "private.h")) {
      assertTrue(inputs.contains(user.path(file).toString()), () -> file + " not in " + inputs);
    }
  }

  @Test
  void theManualsAndTheCompletionHaveEveryOption() throws IOException {
    List<String> options =
        Pattern.compile("(?m)(?<=^  |,)--[a-z-]+")
            .matcher(user.cxxtract("--help").assertSuccess().out())
            .results()
            .map(MatchResult::group)
            .toList();
    assertTrue(options.contains("--target-package"));
    String manual = Files.readString(Project.ROOT.resolve("docs/command-line.md"));
    String manPage = Files.readString(Project.ROOT.resolve("cli/shell/cxxtract.1"));
    String completions =
        user.run(
                "bash",
                "-c",
                "source \"$0\"; COMP_WORDS=(x --) COMP_CWORD=1; _cxxtract \"$1\"; echo"
                    + " ${COMPREPLY[*]}",
                Project.ROOT.resolve("cli/shell/cxxtract.bash").toString(),
                Project.TOOL.toString())
            .out();
    for (String option : options) {
      assertTrue(manual.contains(option), option);
      assertTrue(manPage.contains(option.replace("-", "\\-")), option);
      assertTrue(completions.contains(option), option);
    }
  }
}
