package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cxxtract.CppEnum;
import org.cxxtract.CppObject;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.platform.Arguments;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.view.Scalars;

/**
 * C's variable arguments, as a block of doubles and then integers.
 *
 * @param fixedIntegers how many integers come before them in a direct call; -1 for a stub
 * @param fixedFloats how many floats do
 */
public record VarargsConverter(Use use, int fixedIntegers, int fixedFloats) implements Converter {
  /** The number of slots in the block. */
  public static final int SLOTS = Arguments.Varargs.DOUBLES + Arguments.Varargs.INTEGERS;

  /** One argument that is not a number. */
  private static final class Pointer {
    Converter converter;
    Object value;
    Object held;
    Life entered;
    long slot;
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.SCRATCH, Trait.UPDATES, Trait.RELEASES);
  }

  @Override
  public Object hold(Object value) {
    // Java takes a lone null for the whole array.
    return value == null ? new Object[1] : ((Object[]) value).clone();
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
        throw use.refuse(
            "has too many values: there is room for "
                + Arguments.Varargs.INTEGERS
                + " integers and 8 doubles");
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
    pointer.value = value;
    pointer.converter = converterOf(value);
    pointer.held = pointer.converter.hold(value);
    pointer.entered = Guard.enterAny(pointer.held);
    arguments[index] = pointer;
    pointer.slot = pointer.converter.lower(pointer.held, scratch);
    return pointer.slot;
  }

  private Converter converterOf(Object value) {
    Use inner = Use.plain("a value in " + use.label(), use.library());
    if (value instanceof CppObject) {
      return ObjectConverter.of(NativeType.of(Wrapper.of(value)), CppType.parse("const T*"), inner);
    }
    if (value instanceof Scalars<?, ?, ?> scalars) {
      return new ScalarsConverter(
          inner, scalars.primitive, scalars.element, CppType.parse("T*"), true);
    }
    if (value instanceof MemorySegment) {
      return SegmentConverter.of(CppType.parse("const void*"), inner);
    }
    if (value instanceof String) {
      return TextConverter.of(false, CppType.parse("const char*"), inner);
    }
    Class<?> component = value.getClass().componentType();
    if (component != null && component.isPrimitive()) {
      Primitive primitive = Primitive.of(component);
      return new ArrayConverter(inner, primitive, primitive.scalar, false, -1);
    }
    throw use.refuse(
        "holds a "
            + value.getClass().getName()
            + ", which C has no form for; for a pointer to a pointer, pass a MemorySegment");
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    for (Object argument : (Object[]) held) {
      if (argument instanceof Pointer pointer) {
        pointer.converter.update(pointer.value, pointer.held, pointer.slot);
      }
    }
    return null;
  }

  @Override
  public void release(Object value, Object held) {
    for (Object argument : held == null ? new Object[0] : (Object[]) held) {
      if (argument instanceof Pointer pointer) {
        Guard.exit(pointer.entered, pointer);
      }
    }
  }
}
