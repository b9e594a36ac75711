import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import leveldb.Globals;
import leveldb.Session;

/** What the process holds at one moment. The peak is of the time since the last sample. */
record Sample(
    double peakMib, double nativeMib, double heapMib, int descriptors, int threads, long sessions) {
  static final String HEADING =
      "second  requests  native peak  native MiB  heap MiB  descriptors  threads  sessions";

  /** A measure is flat if it grows by no more than a twentieth and some slack. */
  private record Measure(String name, ToDoubleFunction<Sample> value, double slack) {}

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("native peak, MiB", Sample::peakMib, 64),
          new Measure("native memory, MiB", Sample::nativeMib, 12),
          new Measure("Java heap, MiB", Sample::heapMib, 1),
          new Measure("descriptors", Sample::descriptors, 2),
          new Measure("threads", Sample::threads, 3),
          new Measure("sessions", Sample::sessions, 50));

  static double allocatedMib() {
    return Globals.allocatedBytes() / 0x1p20;
  }

  static Sample take(double peakMib) {
    return new Sample(
        peakMib,
        allocatedMib(),
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 0x1p20,
        new File("/proc/self/fd").list().length,
        new File("/proc/self/task").list().length,
        Session.alive());
  }

  String row(double second, long requests) {
    return "%6.0f %9d %12.1f %11.1f %9.1f %12d %8d %9d"
        .formatted(second, requests, peakMib, nativeMib, heapMib, descriptors, threads, sessions);
  }

  /** Compares the medians of two periods, prints them, and returns whether all are flat. */
  static boolean judge(List<Sample> early, List<Sample> late) {
    boolean areFlat = true;
    for (Measure measure : MEASURES) {
      double before = median(early, measure);
      double after = median(late, measure);
      boolean isFlat = after <= before * 1.05 + measure.slack;
      IO.println(
          "%-20s %8.1f -> %8.1f  %s"
              .formatted(measure.name, before, after, isFlat ? "flat" : "GROWS"));
      areFlat &= isFlat;
    }
    return areFlat;
  }

  private static double median(List<Sample> samples, Measure measure) {
    double[] values = samples.stream().mapToDouble(measure.value).toArray();
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
