package org.cxxtract;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.standard.Numbers;
import org.cxxtract.internal.view.Scalars;

/**
 * A bounds-checked view of a C++ array. It keeps the object that holds the array alive, and throws
 * {@link IllegalStateException} once that is closed.
 *
 * <p>Where the header does not tell the length, as for a flexible array member, state it with
 * {@code slice(0, length)}.
 *
 * @param <T> the type of an element
 */
public interface CppArray<T> extends CppSequence<T> {
  /** Returns a view of a Java array. */
  static OfBoolean of(boolean... elements) {
    return (OfBoolean) Scalars.over(Primitive.BOOLEAN, elements);
  }

  /** Returns a view of a Java array. */
  static OfByte of(byte... elements) {
    return (OfByte) Scalars.over(Primitive.BYTE, elements);
  }

  /** Returns a view of a Java array. */
  static OfShort of(short... elements) {
    return (OfShort) Scalars.over(Primitive.SHORT, elements);
  }

  /** Returns a view of a Java array. */
  static OfInt of(int... elements) {
    return (OfInt) Scalars.over(Primitive.INT, elements);
  }

  /** Returns a view of a Java array. */
  static OfLong of(long... elements) {
    return (OfLong) Scalars.over(Primitive.LONG, elements);
  }

  /** Returns a view of a Java array. */
  static OfFloat of(float... elements) {
    return (OfFloat) Scalars.over(Primitive.FLOAT, elements);
  }

  /** Returns a view of a Java array. */
  static OfDouble of(double... elements) {
    return (OfDouble) Scalars.over(Primitive.DOUBLE, elements);
  }

  /**
   * Returns a copy of a list of numbers. The view of a {@code std::vector} is copied at once, with
   * no boxing. An unsigned number keeps its bits, so 255 becomes -1.
   *
   * @throws IllegalArgumentException if a number does not fit
   */
  static byte[] toByteArray(List<? extends Number> numbers) {
    return (byte[]) Numbers.toArray(numbers, Primitive.BYTE);
  }

  /** Returns a copy of a list of numbers, as {@link #toByteArray} does. */
  static short[] toShortArray(List<? extends Number> numbers) {
    return (short[]) Numbers.toArray(numbers, Primitive.SHORT);
  }

  /** Returns a copy of a list of numbers, as {@link #toByteArray} does. */
  static int[] toIntArray(List<? extends Number> numbers) {
    return (int[]) Numbers.toArray(numbers, Primitive.INT);
  }

  /** Returns a copy of a list of numbers, as {@link #toByteArray} does. */
  static long[] toLongArray(List<? extends Number> numbers) {
    return (long[]) Numbers.toArray(numbers, Primitive.LONG);
  }

  /** Returns a copy of a list of numbers, as {@link #toByteArray} does. */
  static float[] toFloatArray(List<Float> numbers) {
    return (float[]) Numbers.toArray(numbers, Primitive.FLOAT);
  }

  /** Returns a copy of a list of numbers, as {@link #toByteArray} does. */
  static double[] toDoubleArray(List<Double> numbers) {
    return (double[]) Numbers.toArray(numbers, Primitive.DOUBLE);
  }

  /** Returns an element. One of a class is a live view. */
  T get(long index);

  /** Assigns an element. */
  void set(long index, T value);

  @Override
  CppArray<T> slice(long from, long to);

  /** Returns the elements in a new Java array, as from {@code toArray(Point[]::new)}. */
  default T[] toArray(IntFunction<T[]> generator) {
    T[] array = generator.apply(Math.toIntExact(length()));
    Arrays.setAll(array, this::get);
    return array;
  }

  /** A view of an array of {@code boolean}. */
  interface OfBoolean extends CppSequence<Boolean> {
    /** Returns an element. */
    boolean get(long index);

    /** Changes an element. */
    void set(long index, boolean value);

    @Override
    OfBoolean slice(long from, long to);

    /** Returns a copy of the elements. */
    boolean[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(boolean[] values);
  }

  /** A view of an array of {@code byte}. */
  interface OfByte extends CppSequence<Byte> {
    /** Returns an element. */
    byte get(long index);

    /** Changes an element. */
    void set(long index, byte value);

    @Override
    OfByte slice(long from, long to);

    /** Returns a copy of the elements. */
    byte[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(byte[] values);
  }

  /** A view of an array of {@code short}. */
  interface OfShort extends CppSequence<Short> {
    /** Returns an element. */
    short get(long index);

    /** Changes an element. */
    void set(long index, short value);

    @Override
    OfShort slice(long from, long to);

    /** Returns a copy of the elements. */
    short[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(short[] values);
  }

  /** A view of an array of {@code int}. */
  interface OfInt extends CppSequence<Integer> {
    /** Returns an element. */
    int get(long index);

    /** Changes an element. */
    void set(long index, int value);

    @Override
    OfInt slice(long from, long to);

    /** Returns a copy of the elements. */
    int[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(int[] values);
  }

  /** A view of an array of {@code long}. */
  interface OfLong extends CppSequence<Long> {
    /** Returns an element. */
    long get(long index);

    /** Changes an element. */
    void set(long index, long value);

    @Override
    OfLong slice(long from, long to);

    /** Returns a copy of the elements. */
    long[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(long[] values);
  }

  /** A view of an array of {@code float}. */
  interface OfFloat extends CppSequence<Float> {
    /** Returns an element. */
    float get(long index);

    /** Changes an element. */
    void set(long index, float value);

    @Override
    OfFloat slice(long from, long to);

    /** Returns a copy of the elements. */
    float[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(float[] values);
  }

  /** A view of an array of {@code double}. */
  interface OfDouble extends CppSequence<Double> {
    /** Returns an element. */
    double get(long index);

    /** Changes an element. */
    void set(long index, double value);

    @Override
    OfDouble slice(long from, long to);

    /** Returns a copy of the elements. */
    double[] toArray();

    /** Overwrites the first elements. */
    void copyFrom(double[] values);
  }
}
