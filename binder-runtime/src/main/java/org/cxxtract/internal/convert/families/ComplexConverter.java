package org.cxxtract.internal.convert.families;

import org.cxxtract.Complex;
import org.cxxtract.internal.convert.BufferedValueConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Memory;

/** C's {@code _Complex}, which the standard lays out as an array of its two parts. */
record ComplexConverter(Use use, boolean isFloat) implements BufferedValueConverter {
  @Override
  public long size() {
    return 2L * (isFloat ? Float.BYTES : Double.BYTES);
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    return new Complex(read(address), read(address + size() / 2));
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    use.isNull(value, false);
    write(address, ((Complex) value).real());
    write(address + size() / 2, ((Complex) value).imag());
  }

  private double read(long address) {
    return isFloat
        ? Float.intBitsToFloat(Memory.getInt(address))
        : Double.longBitsToDouble(Memory.getLong(address));
  }

  private void write(long address, double part) {
    if (isFloat) {
      Memory.putInt(address, Float.floatToRawIntBits((float) part));
    } else {
      Memory.putLong(address, Double.doubleToRawLongBits(part));
    }
  }
}
