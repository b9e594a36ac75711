package org.cxxtract.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.cxxtract.internal.InvalidTextException;

/** A form of Unicode in native memory. Nothing is ever replaced: bad text throws. */
public enum Encoding {
  UTF8(Scalar.UINT8),
  UTF16(Scalar.UINT16),
  UTF32(Scalar.UINT32);

  /** Up to this length, a loop over ASCII text is quicker than the JDK's bulk operations. */
  public static final int SHORT_TEXT = 32;

  /** The bytes in one code unit. */
  public final int unitSize;

  private final Scalar unit;

  Encoding(Scalar unit) {
    this.unit = unit;
    this.unitSize = unit.size;
  }

  /** Counts the code units that a string takes, and refuses an unpaired surrogate. */
  public long measure(String text) {
    int length = text.length();
    int all = 0;
    for (int i = 0; i < length; i++) {
      all |= text.charAt(i);
    }
    return all < 0x80 ? length : measureBeyondAscii(text);
  }

  private long measureBeyondAscii(String text) {
    long units = 0;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (isSurrogate(point)) {
        throw new IllegalArgumentException(
            "the String has an unpaired surrogate at index " + i + ", so it is not Unicode text");
      }
      i += Character.charCount(point);
      units +=
          switch (this) {
            case UTF8 -> point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
            case UTF16 -> Character.charCount(point);
            case UTF32 -> 1;
          };
    }
    return units;
  }

  /** Writes a string that has been measured, to where there is room for a terminator too. */
  public void write(String text, long units, long address) {
    if (this == UTF8 && units == text.length()) {
      Memory.ALL.setString(address, text);
      return;
    }
    if (this == UTF8) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      MemorySegment.copy(bytes, 0, Memory.ALL, ValueLayout.JAVA_BYTE, address, bytes.length);
      return;
    }
    for (int i = 0, done = 0; done < units; done++) {
      int value = this == UTF16 ? text.charAt(i) : text.codePointAt(i);
      unit.write(address + (long) done * unitSize, value);
      i += Character.charCount(value);
    }
  }

  /**
   * Writes a string and a terminator in whole words, and returns whether it was all ASCII. If not,
   * what it wrote means nothing.
   */
  public static boolean writeAscii(String text, long address) {
    int length = text.length();
    long all = 0;
    int done = 0;
    for (; done + Long.BYTES <= length; done += Long.BYTES) {
      long even = alternateChars(text, done);
      long odd = alternateChars(text, done + 1);
      all |= even | odd;
      Memory.putLong(address + done, even | odd << 8);
    }
    long rest = 0;
    for (int i = length - 1; i >= done; i--) {
      all |= text.charAt(i);
      rest = rest << 8 | text.charAt(i);
    }
    Memory.putLong(address + done, rest);
    return (all & 0xFF80_FF80_FF80_FF80L) == 0;
  }

  private static long alternateChars(String text, int first) {
    return text.charAt(first)
        | (long) text.charAt(first + 2) << 16
        | (long) text.charAt(first + 4) << 32
        | (long) text.charAt(first + 6) << 48;
  }

  /** Counts the code units before a terminator, up to a limit unless that is negative. */
  public long length(long address, long limit) {
    if (this == UTF8 && limit < 0) {
      return Memory.stringLength(address);
    }
    long units = 0;
    while (units != limit && unit.read(address + units * unitSize) != 0) {
      units++;
    }
    return units;
  }

  public String read(long address, long units) {
    if (this != UTF8) {
      return readWide(address, units);
    }
    return units <= Long.BYTES
        ? readTiny(address, (int) units)
        : decode(Memory.bytes(address, units));
  }

  @SuppressWarnings("deprecation") // For ASCII that constructor is right, and it checks nothing.
  private static String readTiny(long address, int length) {
    byte[] bytes = new byte[length];
    int all = 0;
    for (int i = 0; i < length; i++) {
      bytes[i] = Memory.getByte(address + i);
      all |= bytes[i];
    }
    return all >= 0 ? new String(bytes, 0, 0, length) : decode(bytes);
  }

  /** Reads UTF-8. */
  public static String decode(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    // Only text with a replacement character can have been altered.
    if (text.indexOf(0xFFFD) >= 0) {
      int fault = Arrays.mismatch(bytes, text.getBytes(StandardCharsets.UTF_8));
      if (fault >= 0) {
        throw new InvalidTextException(fault);
      }
    }
    return text;
  }

  private String readWide(long address, long units) {
    StringBuilder text = new StringBuilder(Math.toIntExact(units));
    for (long i = 0; i < units; i++) {
      int value = (int) unit.read(address + i * unitSize);
      if (this == UTF32 && (isSurrogate(value) || !Character.isValidCodePoint(value))) {
        throw new IllegalStateException("the text is not valid UTF-32 at index " + i);
      }
      text.appendCodePoint(value);
    }
    return text.toString();
  }

  private static boolean isSurrogate(int point) {
    return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
  }
}
