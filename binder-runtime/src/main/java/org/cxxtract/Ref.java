package org.cxxtract;

import java.lang.reflect.Array;
import java.util.Objects;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.view.Cells;
import org.cxxtract.internal.view.Scalars;

/**
 * A managed pointer: what C++ takes as {@code T&} or {@code T*} in order to write to it, or gives
 * as a reference into an object.
 *
 * {@snippet :
 * Ref<String> value = Ref.empty();
 * db.Get(options, "key", value);
 * IO.println(value.get());
 * }
 *
 * <p>One that points into a C++ object keeps it alive, and throws {@link IllegalStateException}
 * once it is closed. An unsigned type has the next wider form, which refuses what does not fit.
 *
 * @param <T> the type that it points at
 */
public interface Ref<T> {
  /** Returns a reference that holds null, for C++ to fill. */
  static <T> Ref<T> empty() {
    return of(null);
  }

  /**
   * Returns a reference that holds null and knows its type, for C's {@code ...}, where nothing else
   * tells it.
   *
   * @throws IllegalArgumentException for a primitive, which has a form such as {@link #ofInt}
   */
  @SuppressWarnings("unchecked")
  static <T> Ref<T> empty(Class<T> type) {
    if (type.isPrimitive()) {
      throw new IllegalArgumentException("for a number, use Ref.ofInt(0) and the like");
    }
    return new Cells<>((T[]) Array.newInstance(type, 1), 0);
  }

  /** Returns a reference that holds a value. */
  @SuppressWarnings("unchecked")
  static <T> Ref<T> of(T value) {
    return new Cells<>((T[]) new Object[] {value}, 0);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static <T> Ref<T> at(T[] array, int index) {
    return new Cells<>(array, Objects.checkIndex(index, array.length));
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfBoolean at(boolean[] array, int index) {
    return (OfBoolean) Scalars.at(Primitive.BOOLEAN, array, index);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfByte at(byte[] array, int index) {
    return (OfByte) Scalars.at(Primitive.BYTE, array, index);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfShort at(short[] array, int index) {
    return (OfShort) Scalars.at(Primitive.SHORT, array, index);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfInt at(int[] array, int index) {
    return (OfInt) Scalars.at(Primitive.INT, array, index);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfLong at(long[] array, int index) {
    return (OfLong) Scalars.at(Primitive.LONG, array, index);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfFloat at(float[] array, int index) {
    return (OfFloat) Scalars.at(Primitive.FLOAT, array, index);
  }

  /** Returns a pointer to an element of an array, from which C++ can reach the rest. */
  static OfDouble at(double[] array, int index) {
    return (OfDouble) Scalars.at(Primitive.DOUBLE, array, index);
  }

  /** Returns a reference that holds a value. */
  static OfBoolean ofBoolean(boolean value) {
    return at(new boolean[] {value}, 0);
  }

  /** Returns a reference that holds a value. */
  static OfByte ofByte(byte value) {
    return at(new byte[] {value}, 0);
  }

  /** Returns a reference that holds a value. */
  static OfShort ofShort(short value) {
    return at(new short[] {value}, 0);
  }

  /** Returns a reference that holds a value. */
  static OfInt ofInt(int value) {
    return at(new int[] {value}, 0);
  }

  /** Returns a reference that holds a value. */
  static OfLong ofLong(long value) {
    return at(new long[] {value}, 0);
  }

  /** Returns a reference that holds a value. */
  static OfFloat ofFloat(float value) {
    return at(new float[] {value}, 0);
  }

  /** Returns a reference that holds a value. */
  static OfDouble ofDouble(double value) {
    return at(new double[] {value}, 0);
  }

  /** Returns the value that it points at. */
  default T get() {
    return get(0);
  }

  /** Returns a value from further on, as {@code p[index]} does. */
  T get(long index);

  /** Changes the value that it points at. */
  default void set(T value) {
    set(0, value);
  }

  /** Changes a value further on. */
  void set(long index, T value);

  /** Returns how many values it reaches, or -1 if C++ does not tell. */
  long knownLength();

  /** A managed pointer to {@code boolean}. */
  interface OfBoolean {
    /** Returns the value that it points at. */
    default boolean get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    boolean get(long index);

    /** Changes the value that it points at. */
    default void set(boolean value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, boolean value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }

  /** A managed pointer to {@code byte}. */
  interface OfByte {
    /** Returns the value that it points at. */
    default byte get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    byte get(long index);

    /** Changes the value that it points at. */
    default void set(byte value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, byte value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }

  /** A managed pointer to {@code short}. */
  interface OfShort {
    /** Returns the value that it points at. */
    default short get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    short get(long index);

    /** Changes the value that it points at. */
    default void set(short value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, short value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }

  /** A managed pointer to {@code int}. */
  interface OfInt {
    /** Returns the value that it points at. */
    default int get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    int get(long index);

    /** Changes the value that it points at. */
    default void set(int value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, int value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }

  /** A managed pointer to {@code long}. */
  interface OfLong {
    /** Returns the value that it points at. */
    default long get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    long get(long index);

    /** Changes the value that it points at. */
    default void set(long value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, long value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }

  /** A managed pointer to {@code float}. */
  interface OfFloat {
    /** Returns the value that it points at. */
    default float get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    float get(long index);

    /** Changes the value that it points at. */
    default void set(float value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, float value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }

  /** A managed pointer to {@code double}. */
  interface OfDouble {
    /** Returns the value that it points at. */
    default double get() {
      return get(0);
    }

    /** Returns a value from further on, as {@code p[index]} does. */
    double get(long index);

    /** Changes the value that it points at. */
    default void set(double value) {
      set(0, value);
    }

    /** Changes a value further on. */
    void set(long index, double value);

    /** Returns how many values it reaches, or -1 if C++ does not tell. */
    long knownLength();
  }
}
