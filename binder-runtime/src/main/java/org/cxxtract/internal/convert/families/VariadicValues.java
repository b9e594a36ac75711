package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cxxtract.CppEnum;
import org.cxxtract.CppObject;
import org.cxxtract.Ref;
import org.cxxtract.VaList;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Elements;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.JavaType;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.view.Cells;
import org.cxxtract.internal.view.Scalars;

/** The C type of a pointer among variable arguments, where only its Java value tells. */
final class VariadicValues {
  private VariadicValues() {}

  /** With a use that is retained, text and arrays are copied to memory that can be kept. */
  static Converter converterOf(Object value, Use list) {
    Use use = Use.plain("a value in " + list.label(), list.library());
    Use lasting = list.retained() ? use.kept() : use;
    return switch (value) {
      case CppObject object ->
          ObjectConverter.of(NativeType.of(Wrapper.of(object)), CppType.parse("const T*"), use);
      case Scalars<?, ?, ?> scalars ->
          new ScalarsConverter(use, scalars.primitive, scalars.element, CppType.parse("T*"), true);
      case MemorySegment _ -> SegmentConverter.of(CppType.parse("const void*"), use);
      case String _ -> TextConverter.of(false, CppType.parse("const char*"), lasting);
      case Elements<?> view ->
          new ElementsConverter(use, view.element, CppType.parse("const T*"), false, true);
      case Cells<?> cells -> ofElements(Ref.class, heldType(cells), use);
      case Object[] array -> ofElements(array.getClass(), array.getClass().componentType(), use);
      case VaList _ -> throw list.refuse("holds a VaList, which can only be a whole va_list");
      default -> {
        if (!value.getClass().isArray()) {
          yield ofLambda(value, list);
        }
        Primitive primitive = Primitive.of(value.getClass().componentType());
        yield new ArrayConverter(lasting, primitive, primitive.scalar, false, -1);
      }
    };
  }

  /** Java has erased the type of {@code Ref.empty()}. Most often it stands for {@code char**}. */
  private static Class<?> heldType(Cells<?> cells) {
    if (cells.type() != Object.class) {
      return cells.type();
    }
    return switch (cells.get()) {
      case null -> String.class;
      case MemorySegment _ -> MemorySegment.class;
      case CppObject object -> NativeType.of(Wrapper.of(object)).declaration.type;
      case CppEnum constant -> constant.getClass().getInterfaces()[0];
      case Object other -> other.getClass();
    };
  }

  private static Converter ofElements(Class<?> holder, Class<?> held, Use use) {
    boolean isObject = CppObject.class.isAssignableFrom(held);
    boolean isKnown =
        isObject
            || CppEnum.class.isAssignableFrom(held)
            || Primitive.of(held) != null
            || List.of(String.class, byte[].class, MemorySegment.class).contains(held);
    if (!isKnown) {
      throw use.refuse("points at a " + held.getName() + ", which C has no form for");
    }
    JavaType element = JavaType.of(held);
    String spelling = isObject ? "T*" : Converters.defaultSpelling(element, use);
    return ElementsConverter.of(
        new JavaType(holder, element), element, CppType.parse(spelling + "*"), use);
  }

  /** {@code Callbacks$} has a method for each functional interface that can be a pointer. */
  private static Converter ofLambda(Object value, Use list) {
    Declaration callbacks = list.library().beside("Callbacks$");
    Member closest = null;
    Class<?> closestType = Object.class;
    for (Member member : callbacks == null ? List.<Member>of() : callbacks.members()) {
      Class<?> type = member.type(0).raw();
      if (type.isInstance(value) && closestType.isAssignableFrom(type)) {
        closest = member;
        closestType = type;
      }
    }
    if (closest == null) {
      throw list.refuse(
          "holds a "
              + value.getClass().getName()
              + ", which C has no form for; a lambda needs the type of one of the library's"
              + " function pointers");
    }
    return Converters.of(closest, 0, Use.Place.ARGUMENT, list.library());
  }
}
