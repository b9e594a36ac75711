package org.cxxtract.internal.view;

import org.cxxtract.CppArray;
import org.cxxtract.Ref;
import org.cxxtract.internal.memory.Primitive;

/** The classes that give {@link Scalars} the methods of each primitive. */
final class ScalarViews {
  private ScalarViews() {}

  static Scalars<?, ?, ?> of(Scalars.Source source) {
    return switch (source.primitive()) {
      case BOOLEAN -> new Booleans(source);
      case BYTE -> new Bytes(source);
      case SHORT -> new Shorts(source);
      case INT -> new Ints(source);
      case LONG -> new Longs(source);
      case FLOAT -> new Floats(source);
      case DOUBLE -> new Doubles(source);
      case CHAR -> throw new IllegalArgumentException("there is no view of char");
    };
  }

  private static final class Booleans extends Scalars<Boolean, boolean[], Booleans>
      implements Ref.OfBoolean, CppArray.OfBoolean {
    Booleans(Source source) {
      super(source);
    }

    @Override
    public boolean get(long index) {
      return read(index) != 0;
    }

    @Override
    public void set(long index, boolean value) {
      write(index, value ? 1 : 0);
    }
  }

  private static final class Bytes extends Scalars<Byte, byte[], Bytes>
      implements Ref.OfByte, CppArray.OfByte {
    Bytes(Source source) {
      super(source);
    }

    @Override
    public byte get(long index) {
      return (byte) read(index);
    }

    @Override
    public void set(long index, byte value) {
      write(index, value);
    }
  }

  private static final class Shorts extends Scalars<Short, short[], Shorts>
      implements Ref.OfShort, CppArray.OfShort {
    Shorts(Source source) {
      super(source);
    }

    @Override
    public short get(long index) {
      return (short) read(index);
    }

    @Override
    public void set(long index, short value) {
      write(index, value);
    }
  }

  private static final class Ints extends Scalars<Integer, int[], Ints>
      implements Ref.OfInt, CppArray.OfInt {
    Ints(Source source) {
      super(source);
    }

    @Override
    public int get(long index) {
      return (int) read(index);
    }

    @Override
    public void set(long index, int value) {
      write(index, value);
    }
  }

  private static final class Longs extends Scalars<Long, long[], Longs>
      implements Ref.OfLong, CppArray.OfLong {
    Longs(Source source) {
      super(source);
    }

    @Override
    public long get(long index) {
      return read(index);
    }

    @Override
    public void set(long index, long value) {
      write(index, value);
    }
  }

  private static final class Floats extends Scalars<Float, float[], Floats>
      implements Ref.OfFloat, CppArray.OfFloat {
    Floats(Source source) {
      super(source);
    }

    @Override
    public float get(long index) {
      return Primitive.toFloat(read(index));
    }

    @Override
    public void set(long index, float value) {
      write(index, Primitive.fromFloat(value));
    }
  }

  private static final class Doubles extends Scalars<Double, double[], Doubles>
      implements Ref.OfDouble, CppArray.OfDouble {
    Doubles(Source source) {
      super(source);
    }

    @Override
    public double get(long index) {
      return Double.longBitsToDouble(read(index));
    }

    @Override
    public void set(long index, double value) {
      write(index, Double.doubleToRawLongBits(value));
    }
  }
}
