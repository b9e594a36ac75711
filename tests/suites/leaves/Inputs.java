package leaves;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.Random;

/** Random values that favour the edges of each type. */
final class Inputs {
  private static final long FLOAT_FIELD = 30;
  private static final long DOUBLE_FIELD = 34;
  private static final double[] SPECIAL = {
    0.0,
    -0.0,
    0.5,
    -1.5,
    2.5,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Float.MIN_VALUE,
    0x1p31,
    -0x1p31,
    0x1p32,
    0x1p63,
    0x1.8p63,
    0x1p64
  };

  private final Random random;

  Inputs(long seed) {
    random = new Random(seed);
  }

  long integer() {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextInt(-3, 9);
      case 1 -> (1L << random.nextInt(64)) + random.nextInt(-1, 2);
      case 2 -> random.nextLong() >> random.nextInt(64);
      default -> random.nextLong();
    };
  }

  double real() {
    return random.nextInt(3) == 0
        ? SPECIAL[random.nextInt(SPECIAL.length)]
        : Math.scalb(random.nextGaussian(), random.nextInt(-4, 66) >> random.nextInt(4));
  }

  /** Fills the generated functions' {@code State}. */
  void fill(MemorySegment state) {
    for (long at = 0; at < state.byteSize(); at += Long.BYTES) {
      state.set(JAVA_LONG, at, integer());
    }
    if (random.nextInt(4) > 0) {
      state.set(JAVA_FLOAT_UNALIGNED, FLOAT_FIELD, (float) real());
      state.set(JAVA_DOUBLE_UNALIGNED, DOUBLE_FIELD, real());
    }
  }
}
