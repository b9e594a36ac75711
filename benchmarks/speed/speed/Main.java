package speed;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Measures the rows that a filter matches. */
public final class Main {
  private static final int ROUNDS = 3;
  private static final int LAUNCHES = 7;

  private Main() {}

  /** Takes the mode, {@code full} or {@code quick}, and the filter. */
  public static void main(String[] arguments) throws Exception {
    int count = arguments[0].equals("quick") ? 1 : ROUNDS;
    Pattern filter = Pattern.compile(arguments[1], Pattern.CASE_INSENSITIVE);
    Table.printHeading();
    for (Row row : Row.values()) {
      if (filter.matcher(row.id).find()) {
        // The contenders take turns, so that a change in the machine's pace affects them all.
        List<Round> rounds = new ArrayList<>();
        while (rounds.size() < count) {
          rounds.add(measure(row));
        }
        Table.print(row, rounds);
      }
    }
  }

  private static Round measure(Row row) throws Exception {
    Map<Contender, Double> times = new EnumMap<>(Contender.class);
    switch (row) {
      case LAUNCH -> {
        return Launches.plain(LAUNCHES);
      }
      case LAUNCH_CACHED -> {
        return Launches.withAotCache(LAUNCHES);
      }
      case LAUNCH_LARGE -> {
        return Launches.withBox2d(LAUNCHES);
      }
      case NEW_AND_DELETE, PARSE_AND_FREE, FREE_LARGE -> {
        return Round.alone(
            Processes.heapWork(row, true, 1), "no hooks", Processes.heapWork(row, false, 1));
      }
      case BULK_TO_POINTER, BULK_TO_VECTOR, BULK_FROM_VECTOR -> {
        String copy = row == Row.BULK_FROM_VECTOR ? "copyOut" : "copyIn";
        return Round.alone(
            Calls.time(Contender.CXXTRACT, Bulk.class, row.id, row.unit),
            "a plain copy",
            Calls.time(Contender.CXXTRACT, Bulk.class, copy, row.unit));
      }
      case GENERATE -> {
        times.put(Contender.CXXTRACT, Processes.make("generate", 1));
        times.put(Contender.SWIG, Processes.make("generate-with-swig", 1));
        return Round.against(Contender.SWIG, times);
      }
      case REGENERATE -> {
        double full = Processes.make("generate", 1);
        return Round.alone(Processes.make("generate-again", LAUNCHES), "a full run", full);
      }
      default -> {
        return measureCalls(row);
      }
    }
  }

  private static Round measureCalls(Row row) throws Exception {
    Calls.checkAgreement(row.id);
    Map<Contender, Double> times = new EnumMap<>(Contender.class);
    for (Contender contender : Contender.values()) {
      if (!contender.isTuned() || row.makesObjects()) {
        times.put(contender, Calls.time(contender, contender.benchmarks, row.id, row.unit));
      }
    }
    if (row == Row.ARRAY_IN) {
      double loop = Calls.time(Contender.FFM, Ffm.class, "bareLoop", row.unit);
      return new Round(times, "the bare loop", loop);
    }
    return Round.against(row.peer(), times);
  }
}
