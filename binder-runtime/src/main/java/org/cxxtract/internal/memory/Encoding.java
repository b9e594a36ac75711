package org.cxxtract.internal.memory;

import java.nio.charset.StandardCharsets;

/** A form of Unicode in native memory. Nothing is ever replaced: bad text throws. */
public enum Encoding {
  UTF8(Scalar.UINT8),
  UTF16(Scalar.UINT16),
  UTF32(Scalar.UINT32);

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
      Memory.putBytes(address, text.getBytes(StandardCharsets.UTF_8));
      return;
    }
    for (int i = 0, done = 0; done < units; done++) {
      int value = this == UTF16 ? text.charAt(i) : text.codePointAt(i);
      unit.write(address + (long) done * unitSize, value);
      i += Character.charCount(value);
    }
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
    byte[] bytes = Memory.bytes(address, units);
    return Utf8.decode(bytes, bytes.length);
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
