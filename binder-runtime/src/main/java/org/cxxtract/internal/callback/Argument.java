package org.cxxtract.internal.callback;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.convert.families.VaListConverter;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.view.Span;

/**
 * Reads one argument of a callback.
 *
 * @param offset of its two slots
 * @param isBorrowed whether it points at memory that may be in the caller's frame
 * @param elements for a Java array, their class; else null
 */
record Argument(
    Converter converter,
    long offset,
    boolean expires,
    boolean isBorrowed,
    boolean isCopied,
    boolean isBuffered,
    Class<?> elements,
    boolean isConst) {
  private static final long STACK_TOP = 0;
  private static final long FIRST = 3 * Long.BYTES;

  static Argument of(Member member, int index, NativeLibrary library) {
    Converter converter = Converters.of(member, index, Use.Place.RESULT, library);
    Class<?> type = member.type(index).raw();
    boolean isArray =
        type.isArray() && !converter.isText() && !(converter instanceof VaListConverter);
    return new Argument(
        converter,
        FIRST + 2L * Long.BYTES * index,
        member.operand(index).expires(),
        converter.traits().contains(Converter.Trait.VIEW) || type == MemorySegment.class,
        converter.traits().contains(Converter.Trait.IN_PLACE),
        converter.traits().contains(Converter.Trait.BUFFERED),
        isArray ? type.componentType() : null,
        isArray && member.operand(index).type().isTargetConst());
  }

  boolean needsVisit() {
    return expires || isBorrowed || elements != null;
  }

  /** Returns a handle that takes the slots and the visit. */
  MethodHandle reader(Class<?> type) throws ReflectiveOperationException {
    String name = "object";
    Class<?> read = Object.class;
    if (type == float.class || type == double.class) {
      name = type.getName() + "Value";
      read = type;
    } else if (type.isPrimitive()) {
      name = "slot";
      read = long.class;
    }
    MethodType shape = MethodType.methodType(read, long.class, CallbackScope.class);
    MethodHandle reader = MethodHandles.lookup().bind(this, name, shape);
    return MethodHandles.explicitCastArguments(reader, shape.changeReturnType(type));
  }

  long slot(long slots, CallbackScope visit) {
    return Memory.getLong(slots + offset);
  }

  float floatValue(long slots, CallbackScope visit) {
    return Primitive.toFloat(slot(slots, visit));
  }

  double doubleValue(long slots, CallbackScope visit) {
    return Double.longBitsToDouble(slot(slots, visit));
  }

  Object object(long slots, CallbackScope visit) {
    long slot = slot(slots, visit);
    long extra = Memory.getLong(slots + offset + Long.BYTES);
    if (elements != null) {
      return slot == 0 ? null : array(slot, extra < 0 ? 1 : Math.toIntExact(extra), visit);
    }
    Object lifted;
    if (isCopied) {
      Handle copy = converter.reserve();
      Memory.copy(slot, copy.address, converter.size());
      lifted = copy;
    } else {
      lifted = isBuffered ? converter.lift(slot, extra, -1) : converter.lift(slot, 0, extra);
    }
    if (expires ? lifted instanceof Handle : isBorrowed && isInCallersStack(lifted, slots)) {
      visit.lease().lendTo(lifted);
    }
    return converter.finish(lifted);
  }

  /** The slots are in the newest frame of C++. A pointer with no size has nothing to read. */
  private static boolean isInCallersStack(Object lifted, long slots) {
    return lifted instanceof Handle handle
        && handle.address >= slots
        && handle.address < Memory.getLong(slots + STACK_TOP)
        && !(lifted instanceof Span span && span.length <= 0);
  }

  private Object array(long address, int length, CallbackScope visit) {
    Object array = Array.newInstance(elements, length);
    if (array instanceof Object[] objects) {
      fill(objects, address, visit);
      return objects;
    }
    Primitive primitive = Primitive.of(elements);
    primitive.copyIn(array, 0, length, converter.pointee(), address);
    if (!isConst) {
      visit.copyBack(() -> primitive.copyOut(array, 0, length, converter.pointee(), address));
    }
    return array;
  }

  /** An object in the array is a view of it. What a pointer in it leads to may last longer. */
  private void fill(Object[] array, long address, CallbackScope visit) {
    Converter element = Converters.ofElements(converter);
    boolean isView = element.traits().contains(Converter.Trait.IN_PLACE);
    for (int i = 0; i < array.length; i++) {
      array[i] = element.load(address + i * element.size(), isView ? visit.lease() : null, -1);
    }
    if (!isConst) {
      Object[] given = array.clone();
      visit.copyBack(
          () -> {
            for (int i = 0; i < array.length; i++) {
              if (array[i] != given[i]) {
                element.store(address + i * element.size(), array[i], KeepGraph.GLOBAL);
              }
            }
          });
    }
  }
}
