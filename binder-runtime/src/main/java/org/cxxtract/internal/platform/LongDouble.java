package org.cxxtract.internal.platform;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.cxxtract.internal.platform.spi.Processor;

/**
 * The bits of a {@code long double}: a sign, 15 bits of exponent, and the significand.
 *
 * @param precision the bits of the significand, with the leading one
 * @param stored how many of them are stored
 */
public record LongDouble(int precision, int stored) {
  public static final LongDouble NATIVE =
      Processor.IS_AARCH64 ? new LongDouble(113, 112) : new LongDouble(64, 64);

  private static final int BIAS = 16383;
  private static final int SPECIAL = 0x7FFF;
  private static final int MAX_DIGITS = 5000;

  public BigDecimal decode(BigInteger bits) {
    int exponent = bits.shiftRight(stored).intValue() & SPECIAL;
    if (exponent == SPECIAL) {
      throw new ArithmeticException("the long double is infinite or NaN, which no BigDecimal is");
    }
    BigInteger significand = bits.and(storedMask());
    if (exponent != 0) {
      significand = significand.setBit(precision - 1);
    }
    if (significand.signum() == 0) {
      return BigDecimal.ZERO;
    }
    int zeros = significand.getLowestSetBit();
    BigInteger odd = significand.shiftRight(zeros);
    int power = Math.max(exponent, 1) - BIAS - (precision - 1) + zeros;
    BigDecimal value =
        power >= 0
            ? new BigDecimal(odd.shiftLeft(power))
            : new BigDecimal(odd.multiply(BigInteger.valueOf(5).pow(-power)), -power);
    return bits.testBit(stored + 15) ? value.negate() : value;
  }

  /** Rounds to the nearest, and refuses a value that is too large. */
  public BigInteger encode(BigDecimal value) {
    long digits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || digits < -MAX_DIGITS) {
      return BigInteger.ZERO;
    }
    int exponent = digits > MAX_DIGITS ? SPECIAL : Math.max(1, log2(value.abs()) + BIAS);
    BigInteger significand = BigInteger.ZERO;
    if (exponent < SPECIAL) {
      significand = scale(value.abs(), precision - 1 - (exponent - BIAS), RoundingMode.HALF_EVEN);
    }
    if (significand.bitLength() > precision) {
      significand = significand.shiftRight(1);
      exponent++;
    }
    if (exponent >= SPECIAL) {
      throw new IllegalArgumentException("the value is too large for a long double");
    }
    int head =
        (significand.bitLength() < precision ? 0 : exponent) | (value.signum() < 0 ? 0x8000 : 0);
    return BigInteger.valueOf(head).shiftLeft(stored).or(significand.and(storedMask()));
  }

  private BigInteger storedMask() {
    return BigInteger.ONE.shiftLeft(stored).subtract(BigInteger.ONE);
  }

  private static int log2(BigDecimal value) {
    int shift = Math.max(0, 4 * (value.scale() - value.precision() + 1));
    return scale(value, shift, RoundingMode.DOWN).bitLength() - 1 - shift;
  }

  private static BigInteger scale(BigDecimal value, int power, RoundingMode rounding) {
    BigDecimal factor = new BigDecimal(BigInteger.ONE.shiftLeft(Math.abs(power)));
    return power >= 0
        ? value.multiply(factor).setScale(0, rounding).toBigInteger()
        : value.divide(factor, 0, rounding).toBigInteger();
  }
}
