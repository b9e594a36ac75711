package org.cxxtract.internal.callback;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.convert.families.ScalarConverter;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.Failures;
import org.cxxtract.internal.type.NativeLibrary;

/**
 * Gives C++ what a callback returned.
 *
 * @param method names the callback among those of its callee
 */
record Result(
    Converter converter, String method, boolean isCopied, boolean isStored, boolean isAdopted) {
  private static final long RECEIVE = Long.BYTES;
  private static final long RECEIVER = 2 * Long.BYTES;

  static Result of(Member member, NativeLibrary library) {

    return new Result(
        Converters.of(member, -1, Use.Place.ARGUMENT, library),
        member.signature(),
        member.callback().isCopied(),
        member.callback().isStored(),
        member.operand(-1).isAdopted());
  }

  /** Returns whether a primitive result needs no more than {@link #toSlot}. */
  static boolean isSlot(Member member) {
    return !member.callback().isCopied() && !member.callback().isStored();
  }

  /** Returns a handle that makes a slot of a primitive, or of nothing. */
  static MethodHandle toSlot(Member member, Class<?> type, NativeLibrary library)
      throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    if (type == void.class) {
      return MethodHandles.zero(long.class);
    }
    MethodType shape = MethodType.methodType(long.class, type);
    if (type == float.class) {
      return lookup.findStatic(Primitive.class, "fromFloat", shape);
    }
    if (type == double.class) {
      return lookup.findStatic(Double.class, "doubleToRawLongBits", shape);
    }
    MethodHandle check = MethodHandles.identity(long.class);
    if (Converters.of(member, -1, Use.Place.ARGUMENT, library) instanceof ScalarConverter scalar
        && scalar.isNarrower()) {
      check = lookup.bind(scalar, "checkRange", check.type());
    }
    return MethodHandles.explicitCastArguments(check, shape);
  }

  void give(Object value, Callee callee, long slots) {
    if (!isStored) {
      Memory.putLong(slots, convert(value, callee, slots));
      return;
    }
    MemorySegment receive = receiveFunction(slots);
    long address =
        callee
            .results()
            .stored(
                method,
                value,
                () -> convert(value, callee, slots),
                stored -> Downcalls.call(receive, 0, stored));
    Memory.putLong(slots, address);
  }

  private long convert(Object value, Callee callee, long slots) {
    boolean keeps = converter.use().retained();
    Scratch scratch = ThreadState.scratch();
    long mark = scratch.mark();
    Object held = null;
    Life entered = null;
    try {
      converter.check(value);
      held =
          keeps && converter.isText()
              ? callee.results().text(method, value, () -> converter.hold(value))
              : converter.hold(value);
      entered = Guard.enterAny(held);
      if (isAdopted) {
        Ownership.release(held, null);
      } else if (keeps && !converter.isText() && value != callee.receiver()) {
        callee.results().keep(held, isCopied || converter.use().carrier() != null, method);
      }
      long slot = converter.lower(held, scratch);
      return isCopied || isStored ? receive(slot, slots) : slot;
    } finally {
      scratch.reset(mark);
      Guard.exit(entered, held);
      converter.release(value, held);
    }
  }

  private long receive(long slot, long slots) {
    long made = Downcalls.call(receiveFunction(slots), Memory.getLong(slots + RECEIVER), slot);
    Throwable failure = Failures.of(converter.use().library(), made);
    Failures.throwIfAny(failure == null ? null : failure.fillInStackTrace());
    return made;
  }

  private static MemorySegment receiveFunction(long slots) {
    return MemorySegment.ofAddress(Memory.getLong(slots + RECEIVE));
  }
}
