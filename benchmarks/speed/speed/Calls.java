package speed;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times calls with JMH, each in a JVM of its own. */
final class Calls {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private Calls() {}

  /** Returns the median iteration's nanoseconds for one operation, in one fork. */
  static double time(Contender contender, Class<?> owner, String benchmark, Row.Unit scale)
      throws RunnerException {
    // JMH gives its forks this class path.
    System.setProperty("java.class.path", contender.classPath() + ":" + CLASS_PATH);
    // A long operation takes longer to reach the JIT.
    TimeValue iteration = TimeValue.milliseconds(scale == Row.Unit.NS ? 200 : 300);
    var options =
        new OptionsBuilder()
            .include(owner.getName() + "." + benchmark + "$")
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .warmupIterations(6)
            .warmupTime(iteration)
            .measurementIterations(3)
            .measurementTime(iteration)
            .jvmArgs(contender.jvmFlags().toArray(String[]::new))
            // On a virtual machine, the first touch of a page can cost as much as a thousand calls.
            .jvmArgsAppend("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch")
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    return new Runner(options.build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics()
        .getPercentile(50);
  }

  /** Throws unless every binder's benchmark gives the same answer. */
  static void checkAgreement(String benchmark) throws ReflectiveOperationException {
    Object expected = runOnce(Contender.FFM, benchmark);
    for (Contender contender : List.of(Contender.CXXTRACT, Contender.SWIG, Contender.JAVACPP)) {
      Object actual = runOnce(contender, benchmark);
      if (!Objects.equals(expected, actual)) {
        throw new IllegalStateException(
            "%s gave %s with %s, and %s with FFM"
                .formatted(benchmark, actual, contender.title, expected));
      }
    }
  }

  private static Object runOnce(Contender contender, String benchmark)
      throws ReflectiveOperationException {
    Method method =
        Arrays.stream(contender.benchmarks.getMethods())
            .filter(candidate -> candidate.getName().equals(benchmark))
            .findFirst()
            .orElseThrow();
    List<Object> states = new ArrayList<>();
    for (Class<?> state : method.getParameterTypes()) {
      states.add(state.getConstructor().newInstance());
    }
    return method.invoke(contender.benchmarks.getConstructor().newInstance(), states.toArray());
  }
}
