package speed;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Measures the rows that a filter matches, and prints them as a Markdown table. */
public final class Main {
  private final boolean quick;
  private final int launches;
  private final int builds;

  /** A row's times in nanoseconds, and what ours is compared with. */
  private record Result(Map<Contender, Double> times, String baseline, double baselineTime) {
    static Result against(Contender peer, Map<Contender, Double> times) {
      return new Result(times, peer.title, times.get(peer));
    }
  }

  private Main(boolean quick) {
    this.quick = quick;
    launches = quick ? 5 : 15;
    builds = quick ? 1 : 3;
  }

  /** Takes the mode, {@code full} or {@code quick}, and the filter. */
  public static void main(String[] arguments) throws Exception {
    Main main = new Main(arguments[0].equals("quick"));
    Pattern filter = Pattern.compile(arguments[1], Pattern.CASE_INSENSITIVE);
    StringJoiner heading = new StringJoiner(" | ", "| Operation | ", " | Against | Ratio | Goal |");
    for (Contender contender : Contender.values()) {
      heading.add(contender.title);
    }
    IO.println(heading);
    IO.println("|---|" + "--:|".repeat(Contender.values().length) + "---|--:|--:|");
    for (Row row : Row.values()) {
      if (filter.matcher(row.id).find()) {
        print(row, main.measure(row));
      }
    }
  }

  private Result measure(Row row) throws Exception {
    Map<Contender, Double> times = new EnumMap<>(Contender.class);
    switch (row) {
      case LAUNCH -> {
        for (Contender contender :
            List.of(Contender.CXXTRACT, Contender.SWIG, Contender.JAVACPP, Contender.FFM)) {
          times.put(contender, Processes.launch(contender, launches));
        }
        return Result.against(Contender.JAVACPP, times);
      }
      case LAUNCH_LARGE -> {
        times.put(Contender.CXXTRACT, Processes.launchBox2d(launches));
        return new Result(
            times, "JavaCPP's small API", Processes.launch(Contender.JAVACPP, launches));
      }
      case NEW_AND_DELETE, PARSE_AND_FREE, FREE_LARGE -> {
        times.put(Contender.CXXTRACT, Processes.heapWork(row, true, builds));
        return new Result(times, "no hooks", Processes.heapWork(row, false, builds));
      }
      case BULK_TO_POINTER, BULK_TO_VECTOR, BULK_FROM_VECTOR -> {
        String copy = row == Row.BULK_FROM_VECTOR ? "copyOut" : "copyIn";
        times.put(Contender.CXXTRACT, Calls.time(Contender.CXXTRACT, Bulk.class, row.id, quick));
        return new Result(
            times, "a plain copy", Calls.time(Contender.CXXTRACT, Bulk.class, copy, quick));
      }
      case GENERATE -> {
        times.put(Contender.CXXTRACT, Processes.make("generate", builds));
        times.put(Contender.SWIG, Processes.make("generate-with-swig", builds));
        return Result.against(Contender.SWIG, times);
      }
      case REGENERATE -> {
        double full = Processes.make("generate", 1);
        times.put(Contender.CXXTRACT, Processes.make("generate-again", launches));
        return new Result(times, "a full run", full);
      }
      default -> {
        return measureCalls(row);
      }
    }
  }

  private Result measureCalls(Row row) throws Exception {
    Calls.checkAgreement(row.id);
    Map<Contender, Double> times = new EnumMap<>(Contender.class);
    for (Contender contender : Contender.values()) {
      if (!contender.isTuned() || row.makesObjects()) {
        times.put(contender, Calls.time(contender, row.id, quick));
      }
    }
    if (row == Row.ARRAY_IN) {
      return new Result(times, "the bare loop", Calls.time(Contender.FFM, "bareLoop", quick));
    }
    boolean swigIsFaster = times.get(Contender.SWIG) < times.get(Contender.JAVACPP);
    return Result.against(swigIsFaster ? Contender.SWIG : Contender.JAVACPP, times);
  }

  private static void print(Row row, Result result) {
    StringJoiner line = new StringJoiner(" | ", "| ", " |");
    line.add(row.title + ", " + row.unit.symbol);
    for (Contender contender : Contender.values()) {
      Double time = result.times.get(contender);
      line.add(time == null ? "" : digits(time / row.unit.nanoseconds, 3));
    }
    double ratio = result.times.get(Contender.CXXTRACT) / result.baselineTime;
    line.add(result.baseline).add(digits(ratio, 2));
    IO.println(line.add(row.goal + (ratio > row.goal ? ", **missed**" : "")));
  }

  private static String digits(double number, int count) {
    BigDecimal rounded = BigDecimal.valueOf(number).round(new MathContext(count));
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }
}
