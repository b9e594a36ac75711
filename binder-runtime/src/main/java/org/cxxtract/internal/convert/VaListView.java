package org.cxxtract.internal.convert;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.cxxtract.VaList;
import org.cxxtract.internal.InvalidTextException;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Encoding;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.type.NativeLibrary;

/** A {@code va_list} in a callback's frame. Only va_lists.cpp knows what is in one. */
public record VaListView(Handle list, NativeLibrary library) implements VaList {
  /** In the order of the enum in va_lists.cpp. */
  private enum Kind {
    INT,
    LONG,
    DOUBLE,
    POINTER
  }

  @Override
  public String format(String pattern) {
    Objects.requireNonNull(pattern, "pattern");
    long block = print(pattern.getBytes(StandardCharsets.UTF_8));
    try {
      return Encoding.UTF8.read(block + Long.BYTES, Memory.getLong(block));
    } catch (InvalidTextException invalid) {
      invalid.nameTwin("formatBytes");
      throw invalid;
    } finally {
      library.free(block);
    }
  }

  @Override
  public byte[] formatBytes(byte[] pattern) {
    long block = print(Objects.requireNonNull(pattern, "pattern"));
    try {
      return Memory.bytes(block + Long.BYTES, Memory.getLong(block));
    } finally {
      library.free(block);
    }
  }

  /** Returns a block to free, with a count and then the text. */
  private long print(byte[] pattern) {
    Handle copy = Slabs.allocate(pattern.length + 1L);
    MemorySegment.copy(pattern, 0, Memory.ALL, ValueLayout.JAVA_BYTE, copy.address, pattern.length);
    try {
      long block = call("cxxtract_va_format", copy.address);
      if (block < 0) {
        throw new IllegalArgumentException("vsnprintf cannot print the arguments in this pattern");
      }
      return Heap.checked(block, pattern.length);
    } finally {
      Guard.exit(null, copy);
    }
  }

  @Override
  public int nextInt() {
    return (int) next(Kind.INT);
  }

  @Override
  public long nextLong() {
    return next(Kind.LONG);
  }

  @Override
  public double nextDouble() {
    return Double.longBitsToDouble(next(Kind.DOUBLE));
  }

  @Override
  public String nextText() {
    return Texts.text(nextSegment());
  }

  @Override
  public MemorySegment nextSegment() {
    long address = next(Kind.POINTER);
    return address == 0 ? null : MemorySegment.ofAddress(address);
  }

  @SuppressWarnings("EnumOrdinal") // The support code numbers the kinds in this order.
  private long next(Kind kind) {
    return call("cxxtract_va_next", kind.ordinal());
  }

  private long call(String function, long argument) {
    Life entered = Guard.enter(list);
    try {
      return library.callSupport(function, list.address, argument);
    } finally {
      Guard.exit(entered, list);
    }
  }

  @Override
  public String toString() {
    return Guard.isClosed(list) ? "va_list (closed)" : "va_list";
  }
}
