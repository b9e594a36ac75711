package org.cxxtract.internal.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.constantpool.PoolEntry;

/**
 * A position in a class file that the JVM has accepted. The JDK's own reader would load some sixty
 * classes before a program's first call.
 */
public final class ClassReader {
  /** After the magic number and the version. */
  private static final int POOL = 8;

  private final byte[] bytes;

  /** Where each entry of the constant pool has its contents. */
  private final int[] entries;

  private final String[] texts;
  private int position;

  /** Begins after the constant pool. */
  public ClassReader(byte[] bytes) {
    this.bytes = bytes;
    position = POOL;
    entries = new int[u2()];
    texts = new String[entries.length];
    for (int index = 1; index < entries.length; index++) {
      int tag = bytes[position++];
      entries[index] = position;
      position +=
          switch (tag) {
            case PoolEntry.TAG_UTF8 -> 2 + u2At(position);
            case PoolEntry.TAG_CLASS,
                PoolEntry.TAG_STRING,
                PoolEntry.TAG_METHOD_TYPE,
                PoolEntry.TAG_MODULE,
                PoolEntry.TAG_PACKAGE ->
                2;
            case PoolEntry.TAG_METHOD_HANDLE -> 3;
            case PoolEntry.TAG_LONG, PoolEntry.TAG_DOUBLE -> 8;
            default -> 4;
          };
      if (tag == PoolEntry.TAG_LONG || tag == PoolEntry.TAG_DOUBLE) {
        index++;
      }
    }
  }

  private ClassReader(ClassReader other) {
    bytes = other.bytes;
    entries = other.entries;
    texts = other.texts;
    position = other.position;
  }

  /** Returns a reader that goes on from here by itself. */
  public ClassReader copy() {
    return new ClassReader(this);
  }

  public void skip(int count) {
    position += count;
  }

  public int u1() {
    return bytes[position++] & 0xFF;
  }

  public int u2() {
    position += 2;
    return u2At(position - 2);
  }

  public int u4() {
    position += 4;
    return u4At(position - 4);
  }

  /** Reads the index of an {@code int} in the constant pool, and returns that number. */
  public int intConstant() {
    return u4At(entries[u2()]);
  }

  public long longConstant() {
    int entry = entries[u2()];
    return (long) u4At(entry) << 32 | Integer.toUnsignedLong(u4At(entry + 4));
  }

  /** The same for text. The index 0 gives null. */
  public String text() {
    int index = u2();
    String text = texts[index];
    if (text == null && index != 0) {
      text = decode(entries[index]);
      texts[index] = text;
    }
    return text;
  }

  private String decode(int entry) {
    int length = u2At(entry);
    String text = new String(bytes, entry + 2, length, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    // A class file has its own encoding of NUL and of surrogate pairs.
    try {
      return new DataInputStream(new ByteArrayInputStream(bytes, entry, 2 + length)).readUTF();
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  private int u2At(int offset) {
    return (bytes[offset] & 0xFF) << 8 | (bytes[offset + 1] & 0xFF);
  }

  private int u4At(int offset) {
    return u2At(offset) << 16 | u2At(offset + 2);
  }
}
