package org.cxxtract.internal.memory;

/**
 * An arithmetic C++ type. Its values travel as slots: extended by their sign, or a float's bits.
 */
public enum Scalar {
  BOOL("bool", 1, false),
  INT8("int8", 1, true),
  UINT8("uint8", 1, false),
  INT16("int16", 2, true),
  UINT16("uint16", 2, false),
  INT32("int32", 4, true),
  UINT32("uint32", 4, false),
  INT64("int64", 8, true),
  UINT64("uint64", 8, false),
  FLOAT("float", 4, false),
  DOUBLE("double", 8, true);

  public final int size;
  public final boolean signed;
  private final String spelling;

  Scalar(String spelling, int size, boolean signed) {
    this.spelling = spelling;
    this.size = size;
    this.signed = signed;
  }

  /** Returns the scalar that metadata spells so, or null. */
  public static Scalar named(String spelling) {
    for (Scalar scalar : values()) {
      if (scalar.spelling.equals(spelling)) {
        return scalar;
      }
    }
    return spelling.equals("char") ? INT8 : null;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Returns the slot for a register whose upper bits are undefined. */
  public long narrow(long bits) {
    int spare = 64 - 8 * size;
    return signed ? bits << spare >> spare : bits << spare >>> spare;
  }

  /** Returns a value if this type can hold it. */
  public long check(long value) {
    if (narrow(value) != value) {
      throw outOfRange(value);
    }
    return value;
  }

  public IllegalArgumentException outOfRange(long value) {
    long max = (1L << (8 * size - (signed ? 1 : 0))) - 1;
    long min = signed ? -max - 1 : 0;
    return new IllegalArgumentException(
        value + " is out of range for " + spelling + "_t, which holds " + min + " to " + max);
  }

  public long read(long address) {
    return narrow(
        switch (size) {
          case 1 -> Memory.getByte(address);
          case 2 -> Memory.getShort(address);
          case 4 -> Memory.getInt(address);
          default -> Memory.getLong(address);
        });
  }

  public void write(long address, long slot) {
    switch (size) {
      case 1 -> Memory.putByte(address, (byte) slot);
      case 2 -> Memory.putShort(address, (short) slot);
      case 4 -> Memory.putInt(address, (int) slot);
      default -> Memory.putLong(address, slot);
    }
  }

  @Override
  public String toString() {
    return spelling;
  }
}
