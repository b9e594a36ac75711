package speed;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;

/** Prints the results in Markdown. */
final class Table {
  private Table() {}

  static void printHeading() {
    StringJoiner heading =
        new StringJoiner(" | ", "| Operation | ", " | Against | Ratio | Spread | Goal |");
    for (Contender contender : Contender.values()) {
      heading.add(contender.title);
    }
    IO.println(heading);
    IO.println("|---|" + "--:|".repeat(Contender.values().length) + "---|--:|--:|--:|");
  }

  /** Prints the medians of a row's rounds, and its least and greatest ratio. */
  static void print(Row row, List<Round> rounds) {
    StringJoiner line = new StringJoiner(" | ", "| ", " |");
    line.add(row.title + ", " + row.unit.symbol);
    for (Contender contender : Contender.values()) {
      if (rounds.getFirst().times().containsKey(contender)) {
        double[] times = sorted(rounds, round -> round.times().get(contender));
        line.add(digits(times[times.length / 2] / row.unit.nanoseconds, 3));
      } else {
        line.add("");
      }
    }
    double[] ratios = sorted(rounds, Round::ratio);
    double ratio = ratios[ratios.length / 2];
    line.add(rounds.getFirst().baseline()).add(digits(ratio, 2));
    line.add(digits(ratios[0], 2) + "–" + digits(ratios[ratios.length - 1], 2));
    line.add(Double.isNaN(row.goal) ? "" : row.goal + (ratio > row.goal ? ", **missed**" : ""));
    IO.println(line);
  }

  private static double[] sorted(List<Round> rounds, ToDoubleFunction<Round> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray();
  }

  private static String digits(double number, int count) {
    BigDecimal rounded = BigDecimal.valueOf(number).round(new MathContext(count));
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }
}
