package org.cxxtract.internal.memory;

import java.lang.foreign.MemorySegment;
import java.util.Locale;

/** A primitive Java type, and its values, boxes and arrays as slots. */
public enum Primitive {
  BOOLEAN(boolean.class, Boolean.class, Scalar.BOOL),
  BYTE(byte.class, Byte.class, Scalar.INT8),
  SHORT(short.class, Short.class, Scalar.INT16),
  CHAR(char.class, Character.class, Scalar.UINT16),
  INT(int.class, Integer.class, Scalar.INT32),
  LONG(long.class, Long.class, Scalar.INT64),
  FLOAT(float.class, Float.class, Scalar.FLOAT),
  DOUBLE(double.class, Double.class, Scalar.DOUBLE);

  public final Class<?> type;

  /** The C++ type with the same values. */
  public final Scalar scalar;

  private final Class<?> box;

  Primitive(Class<?> type, Class<?> box, Scalar scalar) {
    this.type = type;
    this.box = box;
    this.scalar = scalar;
  }

  /** Returns the primitive for its class or that of its box, or null. */
  public static Primitive of(Class<?> type) {
    for (Primitive primitive : values()) {
      if (primitive.type == type || primitive.box == type) {
        return primitive;
      }
    }
    return null;
  }

  /** Returns the slot of a boxed primitive. */
  public static long unbox(Object boxed) {
    return switch (boxed) {
      case Boolean value -> value ? 1 : 0;
      case Character value -> value;
      case Float value -> fromFloat(value);
      case Double value -> Double.doubleToRawLongBits(value);
      default -> ((Number) boxed).longValue();
    };
  }

  public static long fromFloat(float value) {
    return Integer.toUnsignedLong(Float.floatToRawIntBits(value));
  }

  public static float toFloat(long slot) {
    return Float.intBitsToFloat((int) slot);
  }

  public Object box(long slot) {
    return switch (this) {
      case BOOLEAN -> Boolean.valueOf(slot != 0);
      case BYTE -> Byte.valueOf((byte) slot);
      case SHORT -> Short.valueOf((short) slot);
      case CHAR -> Character.valueOf((char) slot);
      case INT -> Integer.valueOf((int) slot);
      case LONG -> Long.valueOf(slot);
      case FLOAT -> Float.valueOf(toFloat(slot));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(slot));
    };
  }

  public long get(Object array, int index) {
    return switch (this) {
      case BOOLEAN -> ((boolean[]) array)[index] ? 1 : 0;
      case BYTE -> ((byte[]) array)[index];
      case SHORT -> ((short[]) array)[index];
      case CHAR -> ((char[]) array)[index];
      case INT -> ((int[]) array)[index];
      case LONG -> ((long[]) array)[index];
      case FLOAT -> fromFloat(((float[]) array)[index]);
      case DOUBLE -> Double.doubleToRawLongBits(((double[]) array)[index]);
    };
  }

  public void set(Object array, int index, long slot) {
    switch (this) {
      case BOOLEAN -> ((boolean[]) array)[index] = slot != 0;
      case BYTE -> ((byte[]) array)[index] = (byte) slot;
      case SHORT -> ((short[]) array)[index] = (short) slot;
      case CHAR -> ((char[]) array)[index] = (char) slot;
      case INT -> ((int[]) array)[index] = (int) slot;
      case LONG -> ((long[]) array)[index] = slot;
      case FLOAT -> ((float[]) array)[index] = toFloat(slot);
      case DOUBLE -> ((double[]) array)[index] = Double.longBitsToDouble(slot);
    }
  }

  /** Returns whether elements of the C++ type have the same bits as this type's. */
  public boolean copiesInBulk(Scalar element) {
    return this != BOOLEAN && element.size == scalar.size;
  }

  /** Returns an array's elements as memory. There is none for booleans. */
  public MemorySegment segment(Object array) {
    return switch (this) {
      case BOOLEAN -> throw new IllegalArgumentException("a boolean[] has no segment");
      case BYTE -> MemorySegment.ofArray((byte[]) array);
      case SHORT -> MemorySegment.ofArray((short[]) array);
      case CHAR -> MemorySegment.ofArray((char[]) array);
      case INT -> MemorySegment.ofArray((int[]) array);
      case LONG -> MemorySegment.ofArray((long[]) array);
      case FLOAT -> MemorySegment.ofArray((float[]) array);
      case DOUBLE -> MemorySegment.ofArray((double[]) array);
    };
  }

  /**
   * Returns a value as the C++ type holds it: with the same bits if it is as wide, else checked.
   */
  public long fit(long slot, Scalar element) {
    return element.size == scalar.size ? slot : element.check(slot);
  }

  /** Copies elements of a Java array to native memory. */
  public void copyOut(Object array, int from, int count, Scalar element, long address) {
    long size = element.size;
    if (copiesInBulk(element)) {
      MemorySegment.copy(segment(array), from * size, Memory.ALL, address, count * size);
      return;
    }
    for (int i = 0; i < count; i++) {
      element.write(address + i * size, fit(get(array, from + i), element));
    }
  }

  /** Copies elements from native memory to a Java array. */
  public void copyIn(Object array, int from, int count, Scalar element, long address) {
    long size = element.size;
    if (copiesInBulk(element)) {
      MemorySegment.copy(Memory.ALL, address, segment(array), from * size, count * size);
      return;
    }
    for (int i = 0; i < count; i++) {
      set(array, from + i, element.read(address + i * size));
    }
  }

  /** Returns the primitive of {@code Ref.OfInt}, {@code CppArray.OfInt} and the like, or null. */
  public static Primitive ofView(Class<?> type) {
    String name = type.getName();
    if (!name.startsWith("org.cxxtract.Ref$Of") && !name.startsWith("org.cxxtract.CppArray$Of")) {
      return null;
    }
    return valueOf(name.substring(name.indexOf("$Of") + 3).toUpperCase(Locale.ROOT));
  }
}
