package org.cxxtract.internal.convert.families;

import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;

/** Numbers and booleans. Methods convert primitives inline, and come here only with boxes. */
public record ScalarConverter(Use use, Primitive primitive, Scalar scalar) implements Converter {
  /** Returns a value if the C++ type can hold it. */
  public long checkRange(long value) {
    if (scalar.narrow(value) != value) {
      throw use.refuse("is wrong: " + scalar.outOfRange(value).getMessage());
    }
    return value;
  }

  /** Returns whether some Java values do not fit. */
  public boolean isNarrower() {
    return scalar.size < primitive.scalar.size;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    use.isNull(held, false);
    long slot = Primitive.unbox(held);
    return isNarrower() ? checkRange(slot) : scalar.narrow(slot);
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    return primitive.box(scalar.narrow(slot));
  }
}
