import cctz.*;

/** The civil times of cctz's README, and an absolute time in a fixed zone. */
void main() {
  civil_day day = civil_day.create(2016, 2, 28).plus(2);
  IO.println(day + " " + Globals.get_weekday(day));
  IO.println(day.minus(civil_day.create(2015, 3, 1)));

  time_zone pacific = Globals.fixed_time_zone(Duration.ofHours(-8));
  IO.println(Globals.convert(civil_second.create(2015, 9, 22, 9, 0, 0), pacific));
}
