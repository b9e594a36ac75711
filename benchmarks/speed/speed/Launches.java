package speed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Times {@link FirstCall} from its JVM's launch to its result, in nanoseconds. */
final class Launches {
  private static final List<Contender> CONTENDERS =
      List.of(Contender.CXXTRACT, Contender.SWIG, Contender.JAVACPP, Contender.FFM);

  /** An AOT cache takes classes only from JARs. */
  private static final String PROGRAM_JAR = "first-call.jar";

  private Launches() {}

  static Round plain(int runs) throws Exception {
    List<List<String>> commands = new ArrayList<>();
    for (Contender contender : CONTENDERS) {
      commands.add(plainCommand(contender));
    }
    return againstJavaCpp(medians(commands, runs));
  }

  /** Gives each contender a cache of its own, from one run of the same program. */
  static Round withAotCache(int runs) throws Exception {
    List<List<String>> commands = new ArrayList<>();
    for (Contender contender : CONTENDERS) {
      String jars = PROGRAM_JAR + (contender == Contender.FFM ? "" : ":" + contender.classPath());
      String cache = contender + ".aot";
      String name = contender.name();
      Processes.finish(start(command(contender, jars, name, "-XX:AOTCacheOutput=" + cache)));
      // This mode fails if the cache does not fit, where the default would go on without it.
      commands.add(command(contender, jars, name, "-XX:AOTCache=" + cache, "-XX:AOTMode=on"));
    }
    return againstJavaCpp(medians(commands, runs));
  }

  static Round withBox2d(int runs) throws Exception {
    String jars = "classes:box2d/box2d.jar:box2d/cxxtract-runtime.jar";
    List<String> box2d = command(Contender.CXXTRACT, jars, "BOX2D");
    double[] times = medians(List.of(box2d, plainCommand(Contender.JAVACPP)), runs);
    return Round.alone(times[0], "JavaCPP's small API", times[1]);
  }

  private static Round againstJavaCpp(double[] times) {
    Map<Contender, Double> byContender = new EnumMap<>(Contender.class);
    for (int i = 0; i < times.length; i++) {
      byContender.put(CONTENDERS.get(i), times[i]);
    }
    return Round.against(Contender.JAVACPP, byContender);
  }

  private static List<String> plainCommand(Contender contender) {
    return command(contender, "classes:" + contender.classPath(), contender.name());
  }

  private static List<String> command(
      Contender contender, String classPath, String argument, String... flags) {
    List<String> command = new ArrayList<>(List.of("java", "-cp", classPath));
    command.addAll(contender.jvmFlags());
    command.addAll(List.of(flags));
    command.addAll(List.of(FirstCall.class.getName(), argument));
    return command;
  }

  /** The commands take turns, so that a change in the machine's pace affects them all. */
  private static double[] medians(List<List<String>> commands, int runs) throws Exception {
    double[][] times = new double[commands.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < times.length; i++) {
        times[i][run] = time(commands.get(i));
      }
    }
    double[] medians = new double[times.length];
    for (int i = 0; i < times.length; i++) {
      medians[i] = Processes.median(times[i]);
    }
    return medians;
  }

  private static long time(List<String> command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = start(command);
    int first = process.getInputStream().read();
    long elapsed = System.nanoTime() - start;
    Processes.finish(process);
    if (first != '4') {
      throw new IOException(command + " printed something other than its result");
    }
    return elapsed;
  }

  private static Process start(List<String> command) throws IOException {
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }
}
