package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Encoding;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.memory.Utf8;
import org.cxxtract.internal.meta.CppType;

/**
 * Text as a {@code String} or as its bytes.
 *
 * @param isSized whether its length comes with it, as in {@code std::string}
 */
record TextConverter(Use use, Encoding encoding, boolean asBytes, boolean isSized)
    implements PointerConverter {
  /** The count of code units comes this far before them. */
  private static final long HEADER = 8;

  /** Longer text is measured and then written, so that ASCII needs no copy in the Java heap. */
  private static final int LONGEST_ENCODED_AT_ONCE = 1 << 18;

  /** Tells text from an array of bytes, which C++ may write to. */
  static boolean suits(CppType cpp, Use use) {
    if (cpp.base().startsWith("string")) {
      return true;
    }
    return cpp.base().startsWith("char")
        && (cpp.isTargetConst() || use.place() != Use.Place.ARGUMENT);
  }

  static Converter of(boolean asBytes, CppType cpp, Use use) {
    Encoding encoding =
        switch (cpp.base()) {
          case "char", "string" -> Encoding.UTF8;
          case "char16", "string16" -> Encoding.UTF16;
          case "char32", "string32" -> Encoding.UTF32;
          default ->
              throw new LinkageError(use.label() + " is text, which " + cpp.base() + " is not");
        };
    TextConverter text = new TextConverter(use, encoding, asBytes, cpp.base().startsWith("string"));
    if (text.isSized && use.place() == Use.Place.MEMORY) {
      throw new LinkageError(use.label() + " is a string in memory, which needs a carrier");
    }
    boolean isInline = cpp.kind() == CppType.Kind.ARRAY && use.place() == Use.Place.MEMORY;
    return isInline ? new CharArrayConverter(use, text, cpp.length()) : text;
  }

  @Override
  public Set<Trait> traits() {
    return isSized ? Set.of(Trait.SCRATCH, Trait.BUFFERED) : Set.of(Trait.SCRATCH);
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, !isSized)) {
      return null;
    }
    if (!use.retained()) {
      return value;
    }
    refuseNulIfTerminated(value);
    long units = measure(value);
    Handle copy = Slabs.allocate(HEADER + (units + 1) * encoding.unitSize);
    copy.address = writeSized(value, units, copy.address);
    return copy;
  }

  private void refuseNulIfTerminated(Object value) {
    if (!isSized && !use.counted()) {
      refuseNul(value);
    }
  }

  void refuseNul(Object value) {
    if (value instanceof String text && text.indexOf(0) >= 0) {
      throw use.refuse("has a NUL at index " + text.indexOf(0) + ", where C++ would end the text");
    }
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    if (held == null || use.retained()) {
      return addressOf(held);
    }
    if (encoding == Encoding.UTF8
        && held instanceof String text
        && text.length() <= Utf8.LONGEST_SHORT_WRITE) {
      long block = scratch.allocate(HEADER + Utf8.LONGEST_SHORT_WRITE);
      if (Utf8.writeShort(text, block + HEADER)) {
        Memory.putLong(block, text.length());
        return block + HEADER;
      }
    }
    return lowerAny(held, scratch);
  }

  private long lowerAny(Object held, Scratch scratch) {
    refuseNulIfTerminated(held);
    if (encoding == Encoding.UTF8
        && held instanceof String text
        && text.length() <= LONGEST_ENCODED_AT_ONCE) {
      byte[] bytes = Utf8.encode(text);
      // Otherwise measuring it says what is wrong.
      if (bytes != null) {
        long address = scratch.allocate(HEADER + bytes.length + 1) + HEADER;
        Memory.putLong(address - HEADER, bytes.length);
        Memory.putBytes(address, bytes);
        Memory.putByte(address + bytes.length, (byte) 0);
        return address;
      }
    }
    long units = measure(held);
    return writeSized(held, units, scratch.allocate(HEADER + (units + 1) * encoding.unitSize));
  }

  Object empty() {
    return asBytes ? new byte[0] : "";
  }

  @Override
  public long count(Object value, Object held, long slot) {
    return slot == 0 ? 0 : Memory.getLong(slot - HEADER);
  }

  long measure(Object value) {
    return asBytes ? ((byte[]) value).length / encoding.unitSize : encoding.measure((String) value);
  }

  private long writeSized(Object value, long units, long block) {
    long address = block + HEADER;
    Memory.putLong(block, units);
    write(value, units, address);
    for (int i = 0; i < encoding.unitSize; i++) {
      Memory.putByte(address + units * encoding.unitSize + i, (byte) 0);
    }
    return address;
  }

  void write(Object value, long units, long address) {
    if (asBytes) {
      Primitive.BYTE.copyOut(value, 0, (int) (units * encoding.unitSize), Scalar.INT8, address);
    } else {
      encoding.write((String) value, units, address);
    }
  }

  Object read(long address, long units) {
    if (asBytes) {
      return Memory.bytes(address, units * encoding.unitSize);
    }
    return encoding == Encoding.UTF8 && units >= 0 && units <= Utf8.LONGEST_SHORT_READ
        ? Utf8.readShort(address, (int) units, ThreadState.spareBytes((int) units))
        : encoding.read(address, units);
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    if (slot == 0) {
      return null;
    }
    try {
      if (isSized) {
        return read(slot, Memory.getLong(slot - HEADER));
      }
      return read(slot, length < 0 ? encoding.length(slot, -1) : length);
    } finally {
      free(slot, buffer);
    }
  }

  private void free(long slot, long buffer) {
    if (isSized) {
      if (buffer != 0 && (slot < buffer || slot > buffer + BUFFER_SIZE)) {
        use.library().free(slot - HEADER);
      }
    } else if (use.free() != null) {
      use.free().destroy(slot);
    } else if (use.owned()) {
      use.library().freeResult(slot);
    }
  }

  @Override
  public boolean sameLayout(Converter other) {
    return other instanceof TextConverter text && text.encoding == encoding;
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    return lift(Memory.getLong(address), 0, length);
  }
}
