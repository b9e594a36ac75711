package org.cxxtract.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.charset.StandardCharsets;

/** Native memory by address. Callers answer for bounds and lifetimes. */
public final class Memory {
  /** The whole address space, so that an offset in it is an address. */
  @SuppressWarnings("restricted")
  public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /**
   * A {@code long} in {@link #ALL}. An access takes eight of the fifteen levels that the JIT
   * inlines, so the hottest code uses this directly.
   */
  public static final VarHandle LONG = ValueLayout.JAVA_LONG_UNALIGNED.varHandle();

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Memory() {}

  public static byte getByte(long address) {
    return ALL.get(ValueLayout.JAVA_BYTE, address);
  }

  public static short getShort(long address) {
    return ALL.get(ValueLayout.JAVA_SHORT_UNALIGNED, address);
  }

  public static int getInt(long address) {
    return ALL.get(ValueLayout.JAVA_INT_UNALIGNED, address);
  }

  public static long getLong(long address) {
    return (long) LONG.get(ALL, address);
  }

  public static void putByte(long address, byte value) {
    ALL.set(ValueLayout.JAVA_BYTE, address, value);
  }

  public static void putShort(long address, short value) {
    ALL.set(ValueLayout.JAVA_SHORT_UNALIGNED, address, value);
  }

  public static void putInt(long address, int value) {
    ALL.set(ValueLayout.JAVA_INT_UNALIGNED, address, value);
  }

  public static void putLong(long address, long value) {
    LONG.set(ALL, address, value);
  }

  /** Reads a bit-field, touching only the bytes that hold it. */
  public static long getBits(long address, int bit, int width, boolean signed) {
    long bits = Byte.toUnsignedLong(getByte(address)) >>> bit;
    for (int have = 8 - bit, i = 1; have < width; have += 8, i++) {
      bits |= Byte.toUnsignedLong(getByte(address + i)) << have;
    }
    return extend(bits, width, signed);
  }

  /** Writes a bit-field, and refuses a value that it cannot hold. */
  public static void putBits(long address, long value, int bit, int width, boolean signed) {
    if (extend(value, width, signed) != value) {
      throw new IllegalArgumentException(
          value + " does not fit in " + width + (signed ? " signed" : " unsigned") + " bits");
    }
    for (int done = 0, shift = bit, i = 0; done < width; done += 8 - shift, shift = 0, i++) {
      int mask = ((1 << Math.min(8 - shift, width - done)) - 1) << shift;
      int part = (int) (value >>> done) << shift;
      putByte(address + i, (byte) ((getByte(address + i) & ~mask) | (part & mask)));
    }
  }

  private static long extend(long bits, int width, boolean signed) {
    int spare = 64 - width;
    return signed ? bits << spare >> spare : bits << spare >>> spare;
  }

  public static void copy(long from, long to, long size) {
    MemorySegment.copy(ALL, from, ALL, to, size);
  }

  public static void zero(long address, long size) {
    ALL.asSlice(address, size).fill((byte) 0);
  }

  public static boolean same(long first, long second, long size) {
    return MemorySegment.mismatch(ALL, first, first + size, ALL, second, second + size) < 0;
  }

  public static byte[] bytes(long address, long size) {
    byte[] bytes = new byte[Math.toIntExact(size)];
    MemorySegment.copy(ALL, ValueLayout.JAVA_BYTE, address, bytes, 0, bytes.length);
    return bytes;
  }

  public static void putBytes(long address, byte[] bytes) {
    MemorySegment.copy(bytes, 0, ALL, ValueLayout.JAVA_BYTE, address, bytes.length);
  }

  /** Counts the bytes before a NUL. Aligned words never cross into another page. */
  public static long stringLength(long address) {
    long word = address & -8;
    long bits = getLong(word) | ((1L << (8 * (address - word))) - 1);
    while (true) {
      long zeros = (bits - LOW_BITS) & ~bits & HIGH_BITS;
      if (zeros != 0) {
        return word + Long.numberOfTrailingZeros(zeros) / 8 - address;
      }
      word += 8;
      bits = getLong(word);
    }
  }

  public static long alignUp(long address, long alignment) {
    return (address + alignment - 1) & -alignment;
  }

  /** Reads text leniently, for messages, where a fault in it must not hide the failure. */
  public static String text(long address) {
    return new String(bytes(address, stringLength(address)), StandardCharsets.UTF_8);
  }
}
