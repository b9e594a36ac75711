package speed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Times what takes a whole process. Each result is the median of some runs, in nanoseconds. */
final class Processes {
  private Processes() {}

  static double heapWork(Row row, boolean isHooked, int runs) throws Exception {
    List<String> command = new ArrayList<>(List.of("java", "-cp", "classes:churn/*"));
    command.addAll(Contender.CXXTRACT.jvmFlags());
    command.addAll(List.of(HeapWork.class.getName(), row.id, Boolean.toString(isHooked)));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    return median(runs, () -> Double.parseDouble(finish(builder.start()).getLast()));
  }

  /** Times a target of the Makefile. */
  static double make(String target, int runs) throws Exception {
    var command = new ProcessBuilder("make", "-sf", System.getProperty("speed.makefile"), target);
    command.redirectErrorStream(true);
    return median(
        runs,
        () -> {
          long start = System.nanoTime();
          finish(command.start());
          return System.nanoTime() - start;
        });
  }

  static List<String> finish(Process process) throws IOException, InterruptedException {
    List<String> output = process.inputReader().readAllLines();
    if (process.waitFor() != 0) {
      throw new IOException(String.join("\n", output));
    }
    return output;
  }

  private static double median(int runs, Callable<Number> measurement) throws Exception {
    double[] times = new double[runs];
    for (int run = 0; run < runs; run++) {
      times[run] = measurement.call().doubleValue();
    }
    return median(times);
  }

  static double median(double[] times) {
    Arrays.sort(times);
    return times[times.length / 2];
  }
}
