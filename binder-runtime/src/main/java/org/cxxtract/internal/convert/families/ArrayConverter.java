package org.cxxtract.internal.convert.families;

import java.lang.reflect.Array;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.ScalarMirror;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;

/** An array of primitives, by copy-in and copy-out. */
record ArrayConverter(Use use, Primitive primitive, Scalar pointee, boolean isConst, long minLength)
    implements PointerConverter {
  @Override
  public Set<Trait> traits() {
    if (use.retained()) {
      return Set.of(Trait.GUARDED);
    }
    return isConst ? Set.of(Trait.SCRATCH) : Set.of(Trait.SCRATCH, Trait.UPDATES);
  }

  @Override
  public boolean sharesCopyWith(Converter other) {
    return other instanceof ArrayConverter;
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, true)) {
      return null;
    }
    int length = Array.getLength(value);
    use.checkLength(length, minLength);
    return use.retained() ? ScalarMirror.hold(primitive, value, 0, length, pointee) : value;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    if (held == null || use.retained()) {
      return addressOf(held);
    }
    int length = Array.getLength(held);
    long size = (long) length * pointee.size;
    long address =
        isConst ? scratch.allocate(size + 1) : scratch.allocateFenced(size, 1, use.label());
    primitive.copyOut(held, 0, length, pointee, address);
    // Some libraries' text is unsigned char, and what getBytes() gives has no terminator.
    Memory.putByte(address + size, (byte) 0);
    return address;
  }

  @Override
  public long count(Object value, Object held, long slot) {
    return value == null ? 0 : Array.getLength(value);
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    if (value != null) {
      primitive.copyIn(value, 0, Array.getLength(value), pointee, slot);
    }
    return null;
  }

  /** Only an array in memory has a known length, so only that can be read as a copy. */
  @Override
  public Object load(long address, Handle owner, long length) {
    if (minLength < 0) {
      throw use.unsupported("read as an array");
    }
    Object array = Array.newInstance(primitive.type, Math.toIntExact(minLength));
    primitive.copyIn(array, 0, (int) minLength, pointee, address);
    return array;
  }

  @Override
  public long size() {
    return minLength < 0 ? POINTER_SIZE : minLength * pointee.size;
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    if (minLength < 0) {
      PointerConverter.super.store(address, value, owner);
      return;
    }
    use.isNull(value, false);
    if (Array.getLength(value) != minLength) {
      throw use.refuse("must have " + minLength + " elements, and has " + Array.getLength(value));
    }
    primitive.copyOut(value, 0, (int) minLength, pointee, address);
  }
}
