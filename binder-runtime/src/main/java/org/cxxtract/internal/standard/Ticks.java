package org.cxxtract.internal.standard;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import org.cxxtract.carrier.TimeCarrier;
import org.cxxtract.internal.memory.Scalar;

/** Converts between Java's nanoseconds and the ticks of {@code std::chrono}. */
public final class Ticks {
  private Ticks() {}

  /**
   * Returns a duration as ticks.
   *
   * @param shown what to call it in a message
   */
  public static long of(Duration duration, TimeCarrier<?> type, Object shown) {
    BigDecimal seconds =
        BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
    BigDecimal scaled = seconds.multiply(BigDecimal.valueOf(type.denominator()));
    BigDecimal numerator = BigDecimal.valueOf(type.numerator());
    Scalar scalar = Scalar.named(type.scalar());
    if (scalar.isFloating()) {
      return Double.doubleToRawLongBits(
          scaled.divide(numerator, MathContext.DECIMAL128).doubleValue());
    }
    BigDecimal ticks = scaled.divide(numerator, 0, RoundingMode.HALF_EVEN);
    if (secondsOf(ticks, type).compareTo(seconds) != 0) {
      throw new IllegalArgumentException(
          shown
              + " is not a whole number of C++'s ticks of "
              + type.numerator()
              + "/"
              + type.denominator()
              + " s: round it first, as with truncatedTo");
    }
    BigInteger count = ticks.toBigInteger();
    int bits = Byte.SIZE * scalar.size - (scalar.signed ? 1 : 0);
    if (count.bitLength() > bits || (!scalar.signed && count.signum() < 0)) {
      throw new IllegalArgumentException(shown + " is " + count + " ticks, too many for " + scalar);
    }
    return count.longValue();
  }

  public static Duration toDuration(TimeCarrier<?> time) {
    BigDecimal seconds = secondsOf(countOf(time), time);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    if (whole.toBigInteger().bitLength() >= Long.SIZE) {
      throw new ArithmeticException(whole + " seconds are too many for a Duration");
    }
    return Duration.ofSeconds(
        whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue());
  }

  private static BigDecimal countOf(TimeCarrier<?> time) {
    Scalar scalar = Scalar.named(time.scalar());
    long ticks = time.ticks();
    if (!scalar.isFloating()) {
      return scalar.signed || ticks >= 0
          ? BigDecimal.valueOf(ticks)
          : new BigDecimal(Long.toUnsignedString(ticks));
    }
    double count = Double.longBitsToDouble(ticks);
    if (!Double.isFinite(count)) {
      throw new ArithmeticException("Java has no duration of " + count);
    }
    return new BigDecimal(count);
  }

  private static BigDecimal secondsOf(BigDecimal ticks, TimeCarrier<?> type) {
    return ticks
        .multiply(BigDecimal.valueOf(type.numerator()))
        .divide(BigDecimal.valueOf(type.denominator()), 9, RoundingMode.HALF_EVEN);
  }
}
