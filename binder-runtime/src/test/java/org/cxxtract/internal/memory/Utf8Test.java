package org.cxxtract.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.InvalidTextException;
import org.junit.jupiter.api.Test;

class Utf8Test {
  private static final String LETTERS = "\1\177>?@abcdefghijklmnopqrs";

  private final MemorySegment memory = Arena.global().allocate(64, 8);
  private final byte[] spare = new byte[Utf8.LONGEST_SHORT_READ];

  /** Puts a part in each place of texts of each short length. */
  private static List<String> textsWith(String part) {
    List<String> texts = new ArrayList<>();
    for (int length = 0; length < Utf8.LONGEST_SHORT_WRITE; length++) {
      for (int at = 0; at <= length; at++) {
        texts.add(LETTERS.substring(0, at) + part + LETTERS.substring(at, length));
      }
    }
    return texts;
  }

  @Test
  void onlyAsciiWithoutNulIsWrittenByWords() {
    for (String text : textsWith("x")) {
      memory.fill((byte) -1);
      assertTrue(Utf8.writeShort(text, memory.address()));
      assertEquals(text, memory.getString(0));
    }
    for (String part : List.of("\0", "\u0080", "Ł", "\uD800")) {
      for (String text : textsWith(part)) {
        assertFalse(Utf8.writeShort(text, memory.address()));
      }
    }
  }

  @Test
  void unpairedSurrogateIsToldFromQuestionMark() {
    for (String part : List.of("?", "??", "ÿ?", "¿", "😀")) {
      for (String text : textsWith(part)) {
        assertArrayEquals(text.getBytes(UTF_8), Utf8.encode(text));
      }
    }
    for (String part : List.of("\uD800", "?\uDC00", "é\uD800?")) {
      for (String text : textsWith(part)) {
        assertNull(Utf8.encode(text));
      }
    }
  }

  @Test
  void readsAtEachAlignment() {
    for (String part : List.of("", "\0", "é", "\uFFFD", "😀")) {
      for (String text : textsWith(part)) {
        for (int offset = 0; offset < Long.BYTES; offset++) {
          assertEquals(text, read(text.getBytes(UTF_8), offset));
        }
      }
    }
  }

  @Test
  void invalidByteIsRefusedInEachPlace() {
    for (String text : textsWith("#")) {
      byte[] bytes = text.getBytes(UTF_8);
      bytes[text.indexOf('#')] = (byte) 0x80;
      String message = assertThrows(InvalidTextException.class, () -> read(bytes, 3)).getMessage();
      assertTrue(message.contains("near byte " + text.indexOf('#') + ";"), message);
    }
  }

  private String read(byte[] bytes, int offset) {
    memory.fill((byte) -1);
    Memory.putBytes(memory.address() + offset, bytes);
    return Utf8.readShort(memory.address() + offset, bytes.length, spare);
  }
}
