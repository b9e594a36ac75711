package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.carrier.FunctionPointer;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.type.Implementer;
import org.cxxtract.internal.type.NativeType;

/** Function pointers, as a functional interface. One that came from C++ goes back unchanged. */
record FunctionPointerConverter(Use use, Implementer.FunctionTable functions, boolean isPointer)
    implements PointerConverter {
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
    if (functions.isPinned(value)) {
      return functions.addressOf(value);
    }
    Handle pointer = new Handle(functions.addressOf(value));
    pointer.anchor = value;
    return pointer;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held instanceof Long address ? address : addressOf(held);
  }

  /** Code outlives whatever pointed at it, so no lifetime is to see the result. */
  @Override
  public Object lift(long slot, long buffer, long length) {
    return slot;
  }

  @Override
  public Object finish(Object lifted) {
    long address = (Long) lifted;
    Object lambda = functions.lambdaAt(address);
    return address == 0 || lambda != null
        ? lambda
        : NativeType.wrap(NativeType.of(use.carrier()).prototype(), address);
  }
}
