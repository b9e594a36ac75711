package debugging;

import static debugging.Plant.at;
import static debugging.Plant.line;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Stack traces, debuggers and crash logs lead back to the header. */
class DebuggingTest {
  private static Plant plant;

  @BeforeAll
  static void bind() {
    plant = new Plant("optimised");
  }

  /** Asserts that the pieces come in this order; {@code ...} is any text within a line. */
  private static void assertShows(String text, String... pieces) {
    int from = 0;
    for (String piece : pieces) {
      var match = Pattern.compile(Pattern.quote(piece).replace("...", "\\E.*\\Q")).matcher(text);
      assertTrue(match.find(from), () -> "No '" + piece + "' where expected in:\n" + text);
      from = match.end();
    }
  }

  private static String gdb(Plant target, List<String> javaArguments, String... commands) {
    List<String> command = new ArrayList<>(List.of("gdb", "-nx", "-batch"));
    command.addAll(List.of("-ex", "handle SIGSEGV nostop noprint pass"));
    command.addAll(List.of("-ex", "set breakpoint pending on"));
    for (String each : commands) {
      command.addAll(List.of("-ex", each));
    }
    command.addAll(List.of("--args", Plant.jdkTool("java"), "--enable-native-access=ALL-UNNAMED"));
    command.addAll(javaArguments);
    Result result = target.user.run(command);
    return result.out() + result.err();
  }

  private static String frame(String type, String function, String place) {
    return "\n\tat plant.%s$....%s(%s)\n\tat ".formatted(type, function, place);
  }

  @Test
  void aTraceHasOneFrameForTheCallAtTheHeadersLine() {
    String traces = plant.user.java(plant.arguments("throw")).assertSuccess().out();
    assertShows(
        traces,
        "(std::range_error)" + frame("Pump", "start", at("pump.hpp", "start(int)")) + "Main.",
        "invalid_argument)" + frame("Pump", "start", at("pump.hpp", "start(string)")) + "Main.",
        "argument 'mode'..." + frame("Pump", "start", at("pump.hpp", "start(string)")) + "Main.",
        "stuck..." + frame("Valve", "open", at("valve.hpp", "open")) + "Main.",
        "no time..." + frame("Pump", "wait", at("pump.hpp", "wait")) + "Main.",
        "no sum..." + frame("Pump", "operator+", at("pump.hpp", "plus")) + "Main.",
        frame("Pump", "Pump", at("pump.hpp", "constructor")) + "plant.Pump.create(Pump.java:");
    assertFalse(traces.contains("at org.cxxtract") || traces.contains("at java.base"), traces);
  }

  @Test
  void aClosedObjectIsNamed() {
    Result result = plant.user.java(plant.arguments("close")).assertSuccess();
    assertShows(
        result.out(),
        "plant::Pump@... is closed (run with -Dcxxtract.trace",
        "plant::Gauge@... borrows from plant::Pump@...",
        frame("Gauge", "read", at("valve.hpp", "read")));
    assertEquals("", result.err());
  }

  @Test
  void tracingSaysWhereObjectsWereClosedOrForgotten() {
    Result result = plant.user.java(plant.arguments("close", "-Dcxxtract.trace")).assertSuccess();
    assertShows(result.out(), "is closed", "Caused by", at("Main.java", "closed"));
    assertShows(result.err(), "never closed: 1 plant::Pump", at("Main.java", "forgotten"));
    assertFalse(result.err().contains(at("Main.java", "made")), result::toString);
  }

  @Test
  void jdbStepsFromJavaToTheHeadersLineAndBack() throws IOException {
    try (var jdb = new Jdb(plant, "run")) {
      jdb.ask("stop at Main:" + line("Main.java", "second start"), "Deferring");
      jdb.ask("run", "Breakpoint hit.*line=");
      jdb.ask("exclude java.*,jdk.*,sun.*,org.cxxtract.*", "");
      assertShows(jdb.ask("print pump", "pump = "), "plant::Pump@");
      jdb.ask("step", "Step completed.*line=");
      assertShows(
          jdb.ask("where", "Main\\.main"),
          "[1] plant.Pump$....start (" + at("pump.hpp", "start(int)") + ")",
          "Main.main (" + at("Main.java", "second start") + ")");
      assertShows(jdb.ask("locals", "(Local variables|not available)"), "bar = 2");
      assertShows(jdb.ask("next", "Step completed.*line="), "Main.main()");
    }
  }

  @Test
  void gdbStopsAtAHeadersLineInOptimisedStubs() {
    assertShows(
        gdb(plant, plant.arguments("run"), "break " + at("pump.hpp", "check"), "run", "bt 3"),
        "#0 ...plant::checkPressure ..." + at("pump.hpp", "check"),
        "#1 ...plant::Pump::Pump ..." + at("pump.hpp", "constructor"),
        "#2 ...plant_Pump_Pump");
  }

  @Test
  void gdbSeesSmallFunctionsWhenBytecodeIsOff() {
    List<String> arguments = plant.arguments("run", "-Dcxxtract.bytecode=false");
    assertShows(
        gdb(plant, arguments, "break " + at("valve.hpp", "read"), "run", "bt 1"),
        "#0 ..." + at("valve.hpp", "read"));
  }

  @Test
  void gdbStepsAndShowsLocalsWithDebug() {
    var debug = new Plant("debug", "--debug");
    assertShows(
        gdb(
            debug,
            debug.arguments("run"),
            "tbreak " + at("pump.hpp", "doubling"),
            "break plant::Gauge::read",
            "run",
            "next",
            "info locals",
            "print this->gauge_",
            "step",
            "bt 3",
            "continue"),
        "plant::Pump::start (this=..., bar=1)",
        "doubled = 2",
        "$1 = {",
        "#0 ...plant::checkPressure (bar=2)",
        "#1 ...plant::Pump::start ..." + at("pump.hpp", "checking"),
        "#2 ...plant_Pump_start_...bar=1",
        // Without --debug this one is bytecode, which gdb would never see.
        "Breakpoint ...plant::Gauge::read ..." + at("valve.hpp", "read"));
  }

  @Test
  void aCrashLogNamesTheApiPoint() {
    plant.user.java(
        plant.arguments("burst", "-XX:ErrorFile=crash.log", "-XX:-CreateCoredumpOnCrash"));
    String log = plant.user.read("crash.log");
    assertShows(
        log, "Problematic frame:\n# C  [libplant_stubs.so+...plant_Pump_burst", "Main.main");

    String offset = log.replaceFirst("(?s).*?# C +\\[[^+]*\\+(0x\\w+)].*", "$1");
    plant
        .user
        .run("addr2line", "-Cfie", "out/libplant_stubs.so", offset)
        .assertSays("plant::Pump::burst", at("pump.hpp", "fault"));
  }

  @Test
  void explainSaysWhereAFunctionWent() {
    assertShows(
        plant.user.cxxtract("explain", "Pump::wait").assertSuccess().out(),
        at("pump.hpp", "wait"),
        "void plant.Pump.wait_()",
        "stub plant_Pump_wait");
    plant.user.cxxtract("explain", "gauge").assertSays("bytecode", "borrowed from this object");
    plant.user.cxxtract("explain", "undefined").assertSays("missing-symbol", "-l or --source");
    plant.user.cxxtract("explain", "strat").assertFailure("Did you mean 'start'?");
  }
}
