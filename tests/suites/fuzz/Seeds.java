package fuzz;

/** Each seed gives two libraries: one that is all in its header, and one that GCC compiles. */
public final class Seeds {
  public static final long FIRST = variable("FUZZ_SEED", 1);
  public static final long END = FIRST + (variable("FUZZ_COUNT", 80) + 1) / 2;

  private Seeds() {}

  private static long variable(String name, long fallback) {
    String value = System.getenv(name);
    return value == null ? fallback : Long.parseLong(value);
  }
}
