package fuzz.compiled;

import java.util.List;

/**
 * How a run of libraries is compiled and bound.
 *
 * @param tellsStandard whether the tool is given it. If not, it may skip what it cannot know.
 */
record Build(int standard, boolean tellsStandard, String macro) {
  /** This many seeds in a row share a build, and so one run of each program. */
  static final int SEEDS = 100;

  private static final List<Build> ALL =
      List.of(
          new Build(20, true, "NDEBUG"),
          new Build(17, true, "_GLIBCXX_USE_CXX11_ABI=0"),
          new Build(20, false, "NDEBUG"),
          new Build(17, false, "_GLIBCXX_DEBUG"));

  static Build of(long seed) {
    return ALL.get((int) (seed / SEEDS % ALL.size()));
  }

  /** A header with concepts would give its standard away. */
  boolean hasConcepts() {
    return standard >= 20 && tellsStandard;
  }
}
