package targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.GeneratedJava;
import harness.Project;
import harness.Result;
import harness.Target;
import harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One JAR for three platforms, whose headers differ. */
class OneJarTest {
  private static final String SAME = "[120, -2, 3, 4, 21, 22, 1, [8, 9], 1115, 6, 7, 2, true, 80]";
  private static final String ALL =
      "--target=windows-x86_64 --target=linux-x86_64 --target=linux-aarch64";
  private static final String BIND = "port.hpp --config port.toml --names port.names " + ALL;

  @TempDir static Path folder;
  private static Workspace user;
  private static String probe;

  @BeforeAll
  static void bind() throws IOException {
    Path input = Project.ROOT.resolve("tests/suites/targets/input");
    probe = Files.readString(input.resolve("Probe.java.txt"));
    user = new Workspace(folder, Target.HOST);
    user.write("port.hpp", Files.readString(input.resolve("port.hpp")));
    user.write(
        "port.toml",
        """
        jar-per-target = true
        [for.windows-x86_64]
        require = "volume"
        [for.windows-x86_64.rules]
        volume = { rename = "drive" }
        [rules]
        owner = { exclude = true }
        """);
    user.cxxtract(BIND.split(" ")).assertSuccess().assertSays("Not on every platform");
  }

  private static void assertLinux(Result run, String platform, boolean isCharSigned) {
    String here = ", and this is " + platform;
    run.assertPrints(
        SAME,
        "[:, 8, " + isCharSigned + ", 1, 2]",
        "long 2199023255552",
        "id: out of range",
        "handle 1",
        "handle_windows: port.Globals.handle_windows exists only on windows-x86_64" + here,
        "drive: port.Globals.drive exists only on windows-x86_64" + here,
        "descriptor 3",
        "signal 9",
        "share: port.Mode.SHARE exists only on windows-x86_64" + here,
        "flag: UnsupportedOperationException");
  }

  @Test
  void runsOnLinux() {
    assertLinux(user.runMain(probe), "linux-x86_64", true);
  }

  @Test
  void runsOnArm() {
    assertLinux(new Workspace(folder, Target.LINUX_AARCH64).runMain(probe), "linux-aarch64", false);
  }

  @Test
  void runsOnWindows() {
    String lacking = " exists only on linux-x86_64 and linux-aarch64, and this is windows-x86_64";
    new Workspace(folder, Target.WINDOWS_X86_64)
        .runMain(probe)
        .assertPrints(
            SAME,
            "[;, 4, true, 4, 16]",
            "long: out of range",
            "id 1048577",
            "handle: port.Globals.handle" + lacking,
            "handle_windows console",
            "drive 67",
            "descriptor: port.Source.Subclass.descriptor" + lacking,
            "signal: port.Signal.create" + lacking,
            "share 32",
            "flag 8");
  }

  @Test
  void anotherPlatformIsToldWhichTheJarHas() {
    for (String use : List.of("port.Globals.kLongSize", "port.Row.create()")) {
      user.runMain("void main() { IO.println(" + use + "); }", "-Dos.name=FreeBSD")
          .assertFailure(
              "freebsd-x86_64, but only for linux-x86_64, linux-aarch64, windows-x86_64");
    }
  }

  @Test
  void aTargetsOwnJarHasOnlyItsNativeCode() {
    user.compile(
        "One.java",
        "void main() { IO.println(port.Globals.twice(4)); }",
        "-cp",
        user.jarsIn("out"),
        "-d",
        user.path("one").toString());
    String rest = "/port.jar:out/cxxtract-runtime.jar:one";
    user.java(List.of("-cp", "out/linux-x86_64" + rest, "One")).assertPrints("8");
    user.java(List.of("-cp", "out/linux-aarch64" + rest, "One"))
        .assertFailure("but only for linux-aarch64", "--target linux-x86_64");
  }

  @Test
  void theJavadocAndTheReportSayWhereEachThingExists(@TempDir Path scratch) throws IOException {
    assertTrue(user.read("out/src/java/port/Globals.java").contains("Only on windows-x86_64."));
    assertTrue(user.read("out/src/java/port/Signal.java").contains("Only on linux-x86_64 and"));
    user.cxxtract("explain", "drive").assertSays("Only on   windows-x86_64");
    Result next = user.cxxtract("explain", "next").assertSays("long port.Globals.next(long)");
    assertFalse(next.out().contains("Only on") || next.out().contains("(short)"), next::toString);
    new GeneratedJava(user.path("out")).assertQuiet(scratch);
  }

  @Test
  void aSecondRunKeepsEveryName() throws IOException {
    String names = user.read("port.names");
    user.cxxtract(BIND.split(" ")).assertSays("Up to date");
    Result again = user.cxxtract((BIND + " -q -o again").split(" ")).assertSuccess();
    assertEquals("", again.err());
    assertEquals(names, user.read("port.names"));
    assertEquals(-1, Files.mismatch(user.path("out/port.jar"), user.path("again/port.jar")));
  }

  @Test
  void basesAndNarrowConstantsMayDiffer(@TempDir Path scratch) {
    var other = new Workspace(scratch, Target.HOST);
    other.write(
        "file.hpp",
        """
        #ifdef _WIN32
        constexpr char kSlash = 92;
        struct Windows { void* handle() { return this; } };
        struct File : Windows {};
        #else
        constexpr char kSlash = 47;
        struct Posix { int handle() { return 3; } };
        struct File : Posix {};
        #endif
        """);
    other.cxxtract("file.hpp", "--target=linux-x86_64", "--target=windows-x86_64").assertSuccess();
    other
        .runMain("void main() { IO.println(file.Globals.kSlash + file.File.create().handle()); }")
        .assertPrints("50");
  }

  @Test
  void anImportGivesEachTargetItsOwnTypes() {
    user.write(
        "more.hpp",
        """
        #include "port.hpp"
        inline long sum(const Row& row, Box<std::size_t> box) { return row.count + box.value; }
        """);
    user.cxxtract(
            "more.hpp --import out -o more --target linux-x86_64 --target windows-x86_64"
                .split(" "))
        .assertSuccess();
    Result sum = user.cxxtract("explain", "sum", "-o", "more");
    assertFalse(sum.assertSays("sum(Row, Box_unsigned_long)").out().contains("Only on"));
    user.cxxtract("more.hpp", "--import", "out/linux-aarch64/port.jar", "-o", "wrong")
        .assertFailure("no native code for linux-x86_64");
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void theExampleRunsEverywhere(Target target) throws IOException {
    Path example = Project.ROOT.resolve("examples/platforms");
    Path copy = folder.resolve("example");
    new Workspace(example, Target.HOST).cxxtract("@args", "-o", copy + "/out").assertSuccess();
    try (Stream<String> expected = Files.lines(example.resolve("expected.txt"))) {
      new Workspace(copy, target)
          .runMain(Files.readString(example.resolve("Main.java")))
          .assertPrints(expected.toArray(String[]::new));
    }
  }
}
