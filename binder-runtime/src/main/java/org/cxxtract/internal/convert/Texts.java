package org.cxxtract.internal.convert;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.cxxtract.internal.InvalidTextException;
import org.cxxtract.internal.memory.Utf8;

/** Reads the narrow text in a segment. Every read is the segment's own, so its scope is checked. */
public final class Texts {
  private Texts() {}

  public static String text(MemorySegment segment) {
    byte[] bytes = bytes(segment);
    try {
      return bytes == null ? null : Utf8.decode(bytes, bytes.length);
    } catch (InvalidTextException invalid) {
      invalid.nameTwin("Cpp.textBytes");
      throw invalid;
    }
  }

  @SuppressWarnings("restricted")
  public static byte[] bytes(MemorySegment segment) {
    if (segment == null || (segment.isNative() && segment.address() == 0)) {
      return null;
    }
    boolean isUnsized = segment.isNative() && segment.byteSize() == 0;
    MemorySegment whole = isUnsized ? segment.reinterpret(Integer.MAX_VALUE) : segment;
    long length = 0;
    while (length < whole.byteSize() && whole.get(ValueLayout.JAVA_BYTE, length) != 0) {
      length++;
    }
    return whole.asSlice(0, length).toArray(ValueLayout.JAVA_BYTE);
  }
}
