package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.carrier.FunctionPointer;
import org.cxxtract.internal.callback.Lambdas;
import org.cxxtract.internal.callback.Trampolines;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Pointers;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.type.NativeType;

/** Function pointers, as a functional interface. One that came from C++ goes back unchanged. */
record FunctionPointerConverter(Use use, Trampolines trampolines, boolean isPointer)
    implements Converter {
  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.GUARDED);
  }

  /** A keeper holds the anchor of a handle, and has no use for a mere number. */
  @Override
  public Object hold(Object value) {
    if (use.isNull(value, isPointer)) {
      return null;
    }
    if (value instanceof FunctionPointer) {
      return Wrapper.of(value).address;
    }
    if (Lambdas.isPinned(value)) {
      return trampolines.addressOf(value);
    }
    Handle pointer = new Handle(trampolines.addressOf(value));
    pointer.anchor = value;
    return pointer;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held instanceof Long address ? address : Pointers.addressOf(held);
  }

  /** Code outlives whatever pointed at it, so no lifetime is to see the result. */
  @Override
  public Object lift(long slot, long buffer, long length) {
    return slot;
  }

  @Override
  public Object finish(Object lifted) {
    long address = (Long) lifted;
    Object lambda = Trampolines.lambdaAt(address);
    return address == 0 || lambda != null
        ? lambda
        : NativeType.wrap(NativeType.of(use.carrier()).prototype(), address);
  }

  @Override
  public long size() {
    return Pointers.SIZE;
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    return Pointers.load(this, address, owner, length);
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    Pointers.store(this, address, value, owner);
  }
}
