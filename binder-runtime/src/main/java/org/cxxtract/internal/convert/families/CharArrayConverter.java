package org.cxxtract.internal.convert.families;

import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.TrailingArrays;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Memory;

/**
 * Text in an array of characters, up to its terminator or the array's end.
 *
 * @param capacity in code units, or -1 for a flexible array
 */
record CharArrayConverter(Use use, TextConverter text, long capacity) implements Converter {
  @Override
  public long size() {
    return capacity * text.encoding().unitSize;
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    if (length < 0 || (capacity == 1 && !TrailingArrays.hasRoom(capacity, owner))) {
      return text.read(address, text.encoding().length(address, capacity));
    }
    return text.read(address, TrailingArrays.lengthOf(capacity, length, owner));
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    use.isNull(value, false);
    text.refuseNul(value);
    if (capacity < 0) {
      throw use.unsupported("assigned, as its size is not known");
    }
    long units = text.measure(value);
    // Bytes may fill the array, as in a four-letter tag. C would read a String past its end.
    long room = text.asBytes() ? capacity : capacity - 1;
    if (units > room) {
      throw use.refuse("has " + units + " code units, and there is room for " + room);
    }
    Memory.zero(address, size());
    text.write(value, units, address);
  }
}
