package org.cxxtract.internal.convert.families;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.cxxtract.internal.convert.BufferedValueConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.platform.LongDouble;

/** {@code long double} as {@code BigDecimal}, and 128-bit integers as {@code BigInteger}. */
record WideNumberConverter(Use use, boolean isInteger, boolean signed)
    implements BufferedValueConverter {
  private static final int BYTES = 16;

  static WideNumberConverter of(Class<?> raw, CppType cpp, Use use) {
    return new WideNumberConverter(use, raw == BigInteger.class, !cpp.base().equals("uint128"));
  }

  @Override
  public long size() {
    return BYTES;
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    byte[] bytes =
        ByteBuffer.allocate(BYTES)
            .putLong(Memory.getLong(address + 8))
            .putLong(Memory.getLong(address))
            .array();
    if (isInteger) {
      return signed ? new BigInteger(bytes) : new BigInteger(1, bytes);
    }
    return LongDouble.NATIVE.decode(new BigInteger(1, bytes));
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    use.isNull(value, false);
    BigInteger bits = isInteger ? (BigInteger) value : LongDouble.NATIVE.encode((BigDecimal) value);
    boolean fits = signed ? bits.bitLength() < 128 : bits.signum() >= 0 && bits.bitLength() <= 128;
    if (isInteger && !fits) {
      throw use.refuse("does not fit in 128 " + (signed ? "signed" : "unsigned") + " bits");
    }
    Memory.putLong(address, bits.longValue());
    Memory.putLong(address + 8, bits.shiftRight(64).longValue());
  }
}
