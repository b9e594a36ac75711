package debugging;

import harness.Project;
import harness.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The headers of this folder, bound, and a program that calls them. */
final class Plant {
  private static final Path HERE = Project.ROOT.resolve("tests/suites/debugging");
  private static final String MAIN =
      """
      import plant.*;

      public class Main {
        static void show(Runnable call) {
          try {
            call.run();
          } catch (RuntimeException thrown) {
            thrown.printStackTrace(System.out);
          }
        }

        public static void main(String[] arguments) {
          Pump pump = Pump.create(1); // made
          Gauge gauge = pump.gauge();
          switch (arguments[0]) {
            case "throw" -> {
              show(() -> pump.start(9));
              show(() -> pump.start("fast"));
              show(() -> pump.start((String) null));
              show(() -> pump.open());
              show(() -> pump.wait_());
              show(() -> pump.plus(1));
              show(() -> Pump.create(11));
            }
            case "close" -> {
              Pump.create(2); // forgotten
              pump.close(); // closed
              show(() -> pump.start(1));
              show(() -> gauge.read());
            }
            case "burst" -> pump.burst(8);
            default -> {
              int bar = pump.start(1);
              bar = pump.start(bar); // second start
              System.out.println("reads " + gauge.read() + " at " + bar);
            }
          }
        }
      }
      """;

  final Workspace user;

  /** Binds into a folder that outlives the run, so that the next need not bind again. */
  Plant(String name, String... options) {
    user = new Workspace(Project.ROOT.resolve("build/debugging").resolve(name));
    List<String> arguments = new ArrayList<>(List.of(HERE + "/pump.hpp", "-t", "plant"));
    arguments.addAll(List.of(options));
    user.write("Main.java", MAIN).cxxtract(arguments.toArray(String[]::new)).assertSuccess();
    user.compile("Main.java", MAIN, "-g", "-cp", user.jarsIn("out"));
  }

  /** The arguments of {@code java} that run a scene of the program. */
  List<String> arguments(String scene, String... flags) {
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.addAll(List.of("-cp", ".:" + user.jarsIn("out"), "Main", scene));
    return arguments;
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** The number of the line that ends with a comment. */
  static int line(String file, String comment) {
    try {
      List<String> lines =
          (file.equals("Main.java") ? MAIN : Files.readString(HERE.resolve(file))).lines().toList();
      return lines.indexOf(
              lines.stream().filter(line -> line.endsWith("// " + comment)).findAny().orElseThrow())
          + 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code FILE:LINE} of the line that ends with a comment. */
  static String at(String file, String comment) {
    return file + ":" + line(file, comment);
  }
}
