package org.cxxtract.internal.view;

import org.cxxtract.CppArray;
import org.cxxtract.Ref;
import org.cxxtract.internal.memory.Primitive;

/** The classes that give {@link Scalars} the methods of each primitive. */
final class ScalarViews {
  private ScalarViews() {}

  static Scalars<?> of(Scalars.Source source) {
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

  private static final class Booleans extends Scalars<Boolean>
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

    @Override
    public Booleans slice(long start, long end) {
      return new Booleans(part(start, end));
    }

    @Override
    public boolean[] toArray() {
      return (boolean[]) copyToArray();
    }

    @Override
    public void copyFrom(boolean[] values) {
      copyFromArray(values);
    }
  }

  private static final class Bytes extends Scalars<Byte> implements Ref.OfByte, CppArray.OfByte {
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

    @Override
    public Bytes slice(long start, long end) {
      return new Bytes(part(start, end));
    }

    @Override
    public byte[] toArray() {
      return (byte[]) copyToArray();
    }

    @Override
    public void copyFrom(byte[] values) {
      copyFromArray(values);
    }
  }

  private static final class Shorts extends Scalars<Short>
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

    @Override
    public Shorts slice(long start, long end) {
      return new Shorts(part(start, end));
    }

    @Override
    public short[] toArray() {
      return (short[]) copyToArray();
    }

    @Override
    public void copyFrom(short[] values) {
      copyFromArray(values);
    }
  }

  private static final class Ints extends Scalars<Integer> implements Ref.OfInt, CppArray.OfInt {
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

    @Override
    public Ints slice(long start, long end) {
      return new Ints(part(start, end));
    }

    @Override
    public int[] toArray() {
      return (int[]) copyToArray();
    }

    @Override
    public void copyFrom(int[] values) {
      copyFromArray(values);
    }
  }

  private static final class Longs extends Scalars<Long> implements Ref.OfLong, CppArray.OfLong {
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

    @Override
    public Longs slice(long start, long end) {
      return new Longs(part(start, end));
    }

    @Override
    public long[] toArray() {
      return (long[]) copyToArray();
    }

    @Override
    public void copyFrom(long[] values) {
      copyFromArray(values);
    }
  }

  private static final class Floats extends Scalars<Float>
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

    @Override
    public Floats slice(long start, long end) {
      return new Floats(part(start, end));
    }

    @Override
    public float[] toArray() {
      return (float[]) copyToArray();
    }

    @Override
    public void copyFrom(float[] values) {
      copyFromArray(values);
    }
  }

  private static final class Doubles extends Scalars<Double>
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

    @Override
    public Doubles slice(long start, long end) {
      return new Doubles(part(start, end));
    }

    @Override
    public double[] toArray() {
      return (double[]) copyToArray();
    }

    @Override
    public void copyFrom(double[] values) {
      copyFromArray(values);
    }
  }
}
