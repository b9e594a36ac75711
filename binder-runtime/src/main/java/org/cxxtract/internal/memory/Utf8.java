package org.cxxtract.internal.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.cxxtract.internal.InvalidTextException;

/** Narrow text, a word at a time. Nothing is ever replaced. */
public final class Utf8 {
  /** Up to this length, taking each character is quicker than the JDK's bulk operations. */
  public static final int LONGEST_SHORT_WRITE = 24;

  /** Up to this length, copying words is. */
  public static final int LONGEST_SHORT_READ = 128;

  private static final long LOW_BITS = 0x0101_0101_0101_0101L;
  private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

  /** It takes long to start, and short arguments do without it. */
  private static final class Bytes {
    static final VarHandle WORD =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  }

  private Utf8() {}

  /**
   * Writes a string and a terminator, with up to 7 bytes more. Returns whether it was all ASCII and
   * had no NUL. If not, what it wrote means nothing.
   */
  public static boolean writeShort(String text, long address) {
    int length = text.length();
    if (length < Long.BYTES) {
      return writeTiny(text, address);
    }
    int last = length - Long.BYTES;
    // The last word may overlap the one before it.
    for (int at = 0; writeWord(text, at, address); at = Math.min(at + Long.BYTES, last)) {
      if (at == last) {
        Memory.putByte(address + length, (byte) 0);
        return true;
      }
    }
    return false;
  }

  private static boolean writeTiny(String text, long address) {
    long word = 0;
    for (int left = text.length(); left != 0; left--) {
      char next = text.charAt(left - 1);
      if (next == 0 || next >= 0x80) {
        return false;
      }
      word = word << 8 | next;
    }
    Memory.putLong(address, word);
    return true;
  }

  private static boolean writeWord(String text, int at, long address) {
    long even = alternateChars(text, at);
    long odd = alternateChars(text, at + 1);
    long word = even | odd << 8;
    Memory.LONG.set(Memory.ALL, address + at, word);
    return (((even | odd) & 0xFF80_FF80_FF80_FF80L) | ((word - LOW_BITS) & HIGH_BITS)) == 0;
  }

  private static long alternateChars(String text, int first) {
    return text.charAt(first)
        | (long) text.charAt(first + 2) << 16
        | (long) text.charAt(first + 4) << 32
        | (long) text.charAt(first + 6) << 48;
  }

  /** Returns a string's bytes, or null if it has an unpaired surrogate. */
  public static byte[] encode(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    // The JDK writes a question mark for each, so there are then more than the string has.
    int marks = countQuestionMarks(bytes);
    for (int at = -1; marks > 0; marks--) {
      at = text.indexOf('?', at + 1);
      if (at < 0) {
        return null;
      }
    }
    return bytes;
  }

  private static int countQuestionMarks(byte[] bytes) {
    int count = 0;
    int at = 0;
    for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
      long zeroAtMarks = (long) Bytes.WORD.get(bytes, at) ^ ('?' * LOW_BITS);
      count +=
          Long.bitCount(~(((zeroAtMarks & ~HIGH_BITS) + ~HIGH_BITS) | zeroAtMarks) & HIGH_BITS);
    }
    for (; at < bytes.length; at++) {
      count += bytes[at] == '?' ? 1 : 0;
    }
    return count;
  }

  /** Reads text by way of an array, which has room for it and for at least a word. */
  @SuppressWarnings("deprecation") // For ASCII that constructor is right, and it checks nothing.
  public static String readShort(long address, int length, byte[] spare) {
    long all;
    if (length < Long.BYTES) {
      all = partOfWord(address, length);
      Bytes.WORD.set(spare, 0, all);
    } else {
      // Two words, which may overlap, spare most text the loop.
      int last = length - Long.BYTES;
      all = copyWord(address, 0, spare) | copyWord(address, last, spare);
      for (int at = Long.BYTES; at < last; at += Long.BYTES) {
        all |= copyWord(address, at, spare);
      }
    }
    return (all & HIGH_BITS) == 0 ? new String(spare, 0, 0, length) : decode(spare, length);
  }

  private static long copyWord(long address, int at, byte[] bytes) {
    long word = (long) Memory.LONG.get(Memory.ALL, address + at);
    Bytes.WORD.set(bytes, at, word);
    return word;
  }

  /** Reads only the aligned words that hold some of it, as the next page may not be mapped. */
  private static long partOfWord(long address, int length) {
    if (length == 0) {
      return 0;
    }
    int shift = 8 * (int) (address & 7);
    long first = Memory.getLong(address & -8);
    long second = Memory.getLong((address + length - 1) & -8);
    return (first >>> shift | second << 1 << (63 - shift)) & ~(-1L << (8 * length));
  }

  /** Reads the start of an array, and throws if it is not UTF-8. */
  public static String decode(byte[] bytes, int length) {
    String text = new String(bytes, 0, length, StandardCharsets.UTF_8);
    // Only text with a replacement character can have been altered.
    if (text.indexOf(0xFFFD) >= 0) {
      byte[] again = text.getBytes(StandardCharsets.UTF_8);
      int fault = Arrays.mismatch(bytes, 0, length, again, 0, again.length);
      if (fault >= 0) {
        throw new InvalidTextException(fault);
      }
    }
    return text;
  }
}
