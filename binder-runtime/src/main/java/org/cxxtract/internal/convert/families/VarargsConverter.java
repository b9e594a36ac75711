package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Set;
import org.cxxtract.CppCallback;
import org.cxxtract.CppEnum;
import org.cxxtract.CppObject;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.platform.Arguments;
import org.cxxtract.internal.view.Cells;

/**
 * C's variable arguments, as a block of doubles and then integers.
 *
 * @param fixedIntegers how many integers come before them in a direct call; -1 for a stub
 * @param fixedFloats how many floats do
 */
public record VarargsConverter(Use use, int fixedIntegers, int fixedFloats) implements Converter {
  /** The number of slots in the block. */
  public static final int SLOTS = Arguments.Varargs.DOUBLES + Arguments.Varargs.INTEGERS;

  // No process has text below the one address, or above the other.
  private static final long LOWEST_ADDRESS = 1L << 16;
  private static final long HIGHEST_ADDRESS = 1L << 56;

  /** One argument that is not a number. */
  private static final class Pointer {
    Converter converter;
    Object value;
    Object held;
    Life entered;
    long slot;
    boolean isKept;
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.SCRATCH, Trait.UPDATES, Trait.RELEASES);
  }

  @Override
  public Object hold(Object value) {
    // Java takes a lone null for the whole array.
    if (value == null) {
      return new Object[1];
    }
    Object[] values = (Object[]) value;
    return Arrays.copyOf(values, values.length, Object[].class);
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    Object[] arguments = (Object[]) held;
    long block = scratch.allocate(8L * SLOTS);
    Arguments.Varargs places = new Arguments.Varargs(fixedIntegers, fixedFloats);
    for (int i = 0; i < arguments.length; i++) {
      int place = places.place(arguments[i] instanceof Double || arguments[i] instanceof Float);
      long slot = slotOf(arguments, i, scratch);
      if (place < 0) {
        throw use.refuse("has too many values: there is room for " + Arguments.Varargs.ROOM);
      }
      Memory.putLong(block + 8L * place, slot);
    }
    return block;
  }

  private long slotOf(Object[] arguments, int index, Scratch scratch) {
    Object value = arguments[index];
    if (value == null) {
      return 0;
    }
    if (value instanceof CppEnum constant) {
      return constant.bits();
    }
    if (Primitive.of(value.getClass()) != null) {
      return Primitive.unbox(value instanceof Float promoted ? promoted.doubleValue() : value);
    }
    Pointer pointer = new Pointer();
    pointer.value = value instanceof CppCallback<?> callback ? callback.get() : value;
    pointer.converter = VariadicValues.converterOf(pointer.value, use);
    arguments[index] = pointer;
    pointer.held = pointer.converter.hold(pointer.value);
    pointer.entered = Guard.enterAny(pointer.held);
    pointer.slot = pointer.converter.lower(pointer.held, scratch);
    pointer.isKept =
        pointer.converter instanceof FunctionPointerConverter
            || pointer.converter.use().retained()
            || (use.retained() && pointer.held instanceof Wrapper object && object.root$().isValue);
    return pointer.slot;
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    for (Object argument : (Object[]) held) {
      if (argument instanceof Pointer pointer && !pointer.converter.use().retained()) {
        refuseNumberAsText(pointer);
        pointer.converter.update(pointer.value, pointer.held, pointer.slot);
        pointer.converter.publish(pointer.held);
      }
    }
    return null;
  }

  /** Catches most numbers that come back in a {@code Ref} whose type was a guess. */
  private void refuseNumberAsText(Pointer pointer) {
    if (pointer.value instanceof Cells<?> cells
        && cells.type() == Object.class
        && cells.get() == null) {
      long written = Memory.getLong(pointer.slot);
      if (written != 0 && (written < LOWEST_ADDRESS || written >= HIGHEST_ADDRESS)) {
        throw use.refuse(
            "holds a Ref.empty(), which stands for char** here, and C wrote a number to it:"
                + " pass Ref.ofLong(0), Ref.ofInt(0) or Ref.ofDouble(0)");
      }
    }
  }

  /**
   * Has the lambdas of a call kept, and with {@code @Kept} the memory that Java made for it.
   *
   * @param holder an object, a {@code void*} that is a handle, or null for the process
   * @param slot if not null, the values that were kept under this name before are let go
   */
  public static void keep(Object held, Object holder, String slot) {
    if (held instanceof Object[] arguments) {
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i] instanceof Pointer pointer && pointer.isKept) {
          KeepGraph.keep(pointer.held, keeperOf(holder), slot == null ? null : slot + "/" + i);
        }
      }
    }
  }

  private static Handle keeperOf(Object holder) {
    if (holder instanceof MemorySegment segment && segment.address() != 0) {
      Handle handle = new Handle(segment.address());
      handle.noteGeneration$();
      return handle;
    }
    return holder instanceof CppObject ? Wrapper.of(holder) : KeepGraph.GLOBAL;
  }

  @Override
  public void release(Object value, Object held) {
    for (Object argument : held == null ? new Object[0] : (Object[]) held) {
      if (argument instanceof Pointer pointer) {
        Guard.exit(pointer.entered, pointer);
        pointer.converter.release(pointer.value, pointer.held);
      }
    }
  }
}
