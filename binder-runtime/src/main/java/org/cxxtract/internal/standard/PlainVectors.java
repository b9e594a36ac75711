package org.cxxtract.internal.standard;

import org.cxxtract.carrier.ListCarrier;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;

/** Reads a vector that is three pointers, for a binding that has no stubs to ask. */
public final class PlainVectors {
  private static final int BEGIN = 0;
  private static final int END = 1;
  private static final int CAPACITY = 2;

  private PlainVectors() {}

  public static long addressOf(ListCarrier<?> vector, long position) {
    long begin = pointer(vector, BEGIN);
    return position == 0
        ? begin
        : begin + (pointer(vector, END) - begin) / vector.size() * position;
  }

  public static boolean isFull(ListCarrier<?> vector) {
    return pointer(vector, END) == pointer(vector, CAPACITY);
  }

  private static long pointer(ListCarrier<?> vector, long index) {
    return Memory.getLong(Wrapper.of(vector).address + index * Long.BYTES);
  }
}
