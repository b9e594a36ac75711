package fuzz;

import static java.util.stream.Collectors.joining;

import harness.Result;
import harness.Workspace;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The program that GCC builds for the target, and what the JVM that is compared with it needs. */
public final class Oracle {
  /** The file that gets its values, one to a line. */
  public static final String VALUES = "values.txt";

  public static final List<String> JVM_FLAGS = List.of("-ea", "-XX:TieredStopAtLevel=1");

  private static final String START =
      """
      #include "all.hpp"
      static void show(long long value) { __builtin_printf("%lld\\n", value); }
      template <class T> void show(T value) { show((long long)value); }
      static void show(char value) { show((signed char)value); }  // as Java's byte
      int main() {
      """;

  private Oracle() {}

  /** Evaluates expressions that use {@code all.hpp}, if GCC accepts them. Returns what GCC did. */
  public static Result ask(Workspace user, Stream<String> expressions, List<String> flags) {
    user.write(
        "oracle.cpp",
        expressions.map(each -> "  show(" + each + ");\n").collect(joining("", START, "}\n")));
    List<String> arguments =
        new ArrayList<>(List.of("-w", "-Wno-psabi", "-fno-exceptions", "oracle.cpp", "-ooracle"));
    arguments.addAll(flags);
    Result compiled = user.gxx(arguments.toArray(String[]::new));
    if (compiled.status() == 0) {
      user.write(VALUES, user.runNative("oracle").assertSuccess().out());
    }
    return compiled;
  }

  /** The binding in the current folder. */
  public static URLClassLoader loadBinding() throws IOException {
    URL[] jar = {Path.of("out/fuzzed.jar").toUri().toURL()};
    return new URLClassLoader(jar, Oracle.class.getClassLoader());
  }
}
