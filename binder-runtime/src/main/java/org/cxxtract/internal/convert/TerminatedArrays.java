package org.cxxtract.internal.convert;

import java.util.Objects;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.life.views.Extent;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.view.Span;

/**
 * Arrays of plain structs that have no count, and end in one whose bytes are all zero.
 *
 * @param element converts the struct where it lies
 */
public record TerminatedArrays(NativeType type, Converter element) {
  public TerminatedArrays {
    if (!type.isPlain()) {
      throw new IllegalArgumentException(
          type.name() + " is not a plain struct, so zeroed bytes cannot stand for one");
    }
  }

  /** Returns the first element of a new one. */
  public Object make(Object[] values) {
    long length = values.length + 1L;
    Handle storage = new Handle();
    Slabs.place(storage, length * type.size(), type.alignment());
    Elements<Object> array = view(storage, length);
    for (int i = 0; i < values.length; i++) {
      array.set(i, Objects.requireNonNull(values[i], "an element"));
    }
    return array.get(0);
  }

  /** Returns the elements before the zeroed one. */
  public <T> Elements<T> read(Wrapper first) {
    Life entered = Guard.enter(first);
    try {
      long limit = Extent.remaining(first, type.size());
      boolean isBounded = limit > 1 || TrailingArrays.hasOnlyItsSize(first);
      long length = 0;
      while (!isZeroed(first.address + length * type.size())) {
        if (++length == limit && isBounded) {
          throw new IndexOutOfBoundsException(
              "none of these " + limit + " " + type.name() + " is zeroed");
        }
      }
      return view(first, length);
    } finally {
      Guard.exit(entered, first);
    }
  }

  private boolean isZeroed(long address) {
    for (long i = 0; i < type.size(); i++) {
      if (Memory.getByte(address + i) != 0) {
        return false;
      }
    }
    return true;
  }

  private <T> Elements<T> view(Handle start, long length) {
    Span span = Span.of(start.address, length, false);
    Borrowing.lendPart(start, span);
    return new Elements<>(span, element);
  }
}
