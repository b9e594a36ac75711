package command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import harness.Project;
import harness.Result;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Input that is endless or enormous, under a cap on time and memory. */
class LimitsTest extends CommandCase {
  /** A line for each number from 1, in which {@code @} is that number and {@code ~} the last. */
  private static String chain(int length, String link) {
    return IntStream.range(0, length)
        .mapToObj(i -> link.replace("@", "" + (i + 1)).replace("~", "" + i) + "\n")
        .collect(Collectors.joining());
  }

  private Result capped(int megabytes, String arguments) {
    String script = "ulimit -t 60 -v %d && exec \"$0\" %s".formatted(megabytes << 10, arguments);
    return user.run("bash", "-c", script, Project.TOOL.toString());
  }

  @Test
  void whatIsTooLargeCostsOnlyItself() {
    user.write(
        "b.hpp",
        TWO
            + "#include <utility>\nusing F0 = int; using P0 = int;\n#define M0 1\n"
            + chain(60, "typedef void (*F@)(F~, F~);")
            + chain(60, "using P@ = std::pair<P~, P~>;")
            + chain(60, "#define M@ (M~ + M~)")
            + "inline void doubled(F60) {}\ninline void paired(P60*) {}\n"
            + "struct Holder { F60 huge; int small; };\n"
            + "inline void deep(int %s) {}\n".formatted("*".repeat(20_000))
            + "inline void %s() {}\n".formatted("x".repeat(70_000))
            + "enum Wordy { %s };\n".formatted("e".repeat(70_000))
            + "namespace %s { inline void inner() {} }\n".formatted("n".repeat(300))
            + "inline int sum(int x) { return x %s; }\n".formatted("+ 1".repeat(20_000))
            + """
            template <class> struct Left;
            template <class> struct Right;
            template <class T> int fork() { return fork<Left<T>>() + fork<Right<T>>(); }
            """);
    capped(8000, "b.hpp").assertSuccess();
    for (String name :
        List.of(
            "F60",
            "P60",
            "doubled",
            "paired",
            "Holder::huge",
            "deep",
            "Wordy",
            "x".repeat(70_000),
            "n".repeat(300) + "::inner")) {
      assertEquals("too-large", user.report().get(name).reason());
    }
    user.cxxtract("explain", "M60").assertSays("too large to expand");
    assertEquals("uninstantiated", user.report().get("fork").reason());
    user.runMain("void main() { IO.println(b.Globals.sum(b.Holder.create().small())); }")
        .assertPrints("20000");
  }

  static Stream<Arguments> endlessHeaders() {
    return Stream.of(
        arguments(
            "b.hpp:62: M60 expands more than",
            "#define M0\n" + chain(60, "#define M@ M~ M~") + "M60"),
        arguments(
            "included more than",
            "#if __INCLUDE_LEVEL__ < 40\n#include \"b.hpp\"\n#include \"b.hpp\"\n#endif"),
        arguments(
            "b.hpp:3: one use of a template",
            """
            template <int N, class T> struct F : F<N - 1, T*>, F<N - 1, void(*)(T)> {};
            template <class T> struct F<0, T> {};
            F<40, int> f;
            """),
        arguments(
            "step limit",
            "constexpr int f(int n) { while (n); return 0; }\n" + "constexpr int k = f(1);"),
        arguments("nesting level", "int k = " + "(".repeat(3000) + "1" + ")".repeat(3000) + ";"),
        arguments("nesting level", "namespace n {".repeat(3000) + "}".repeat(3000)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("endlessHeaders")
  void anEndlessHeaderIsRefused(String cause, String header) {
    user.write("b.hpp", header + "\n");
    capped(4000, "b.hpp --std c++20").assertFailure(cause);
  }

  @Test
  void whatNoOtherLimitStopsRunsOutOfTimeOrMemory() {
    // Clang lays out each path through these bases.
    user.write(
        "b.hpp",
        "struct D0 {};\n"
            + chain(
                40,
                "struct L@ : virtual D~ {}; struct R@ : virtual D~ {}; struct D@ : L@, R@ {};"));
    capped(4000, "b.hpp --time-limit 1")
        .assertFailure("--time-limit", "Parsing b.hpp", "It was working on D", "b.hpp:");

    user.write("b.hpp", "#define D(x) x x\n" + "D(".repeat(60) + ";" + ")".repeat(60));
    capped(1500, "b.hpp").assertFailure("out of memory", "--exclude");
  }

  @Test
  void aHeaderIsAFileOfText() {
    user.run("sh", "-c", "mkfifo pipe.h && mkdir folder && truncate -s 5G huge.h").assertSuccess();
    capped(4000, "pipe.h").assertFailure("pipe.h is a pipe");
    capped(4000, "/dev/zero").assertFailure("device");
    capped(4000, "@/dev/zero").assertFailure("device");
    capped(4000, "folder").assertFailure("is a folder", "folder/*.h");
    capped(4000, "huge.h").assertFailure("256 MB");
    Result binary = capped(4000, "/bin/sh").assertFailure("binary", "-l");
    assertFalse(binary.err().contains("ELF"));
  }
}
