package org.cxxtract.internal.view;

import java.util.Objects;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Memory;

/** A handle to a run of elements. */
public final class Span extends Handle {
  /** The number of elements, or -1 if nothing tells. */
  public final long length;

  /** Whether any index is taken on trust if the length is not known, as a C pointer takes it. */
  public boolean isPointer;

  /** For pointers that end at a null, how many are known to lie before that. */
  private long passed = Long.MAX_VALUE;

  private Span(long address, long length) {
    super(address);
    this.length = length;
  }

  /** Returns null for a null pointer. */
  public static Span of(long address, long length, boolean readOnly) {
    if (address == 0) {
      return null;
    }
    Span span = new Span(address, length);
    span.readOnly = readOnly;
    return span;
  }

  public long addressOf(long index, long stride) {
    if (length < 0 && index != 0 && !isPointer) {
      throw unknownLength();
    }
    return address + Objects.checkIndex(index, length < 0 ? Integer.MAX_VALUE : length) * stride;
  }

  /** Makes it end at the first null pointer from an index on, which itself can be read. */
  public void endAtNull(long from) {
    passed = from;
  }

  /** Throws if an index is past that null. The memory must be in use. */
  public void checkNotPastNull(long index) {
    for (long next = passed; next < index; next++) {
      if (Memory.getLong(address + next * Long.BYTES) == 0) {
        throw new IndexOutOfBoundsException(
            "Index %d is past the null at %d, and nothing tells the length: if there are more, state it with Cpp.array(pointer, length)"
                .formatted(index, next));
      }
      passed = next + 1;
    }
  }

  /** Returns a part. If the length is not known, the caller vouches for it. */
  public Span slice(long from, long to, long stride) {
    Objects.checkFromToIndex(from, to, length < 0 ? Long.MAX_VALUE / Math.max(stride, 1) : length);
    Span part = new Span(address + from * stride, to - from);
    Borrowing.lendPart(this, part);
    return part;
  }

  public long requireLength() {
    if (length < 0) {
      throw unknownLength();
    }
    return length;
  }

  private static IllegalStateException unknownLength() {
    return new IllegalStateException(
        "the header does not tell how many elements there are: state it with slice(0, length),"
            + " or with a length rule in the configuration");
  }
}
