package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.stream.Stream;
import org.cxxtract.Complex;
import org.cxxtract.CppArray;
import org.cxxtract.CppEnum;
import org.cxxtract.CppObject;
import org.cxxtract.CppSequence;
import org.cxxtract.Ref;
import org.cxxtract.VaList;
import org.cxxtract.carrier.FunctionPointer;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.JavaType;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.meta.OperandInfo;
import org.cxxtract.internal.platform.Arguments;
import org.cxxtract.internal.type.ContextFree;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;

/** The registry of type families. A new family is a new file, and a line in {@link #find}. */
public final class Converters {
  private Converters() {}

  /** Returns the converter of a parameter, or of the result if the index is negative. */
  public static Converter of(Member member, int index, Use.Place place, NativeLibrary library) {
    OperandInfo operand = member.operand(index);
    MethodInfo.Call call = member.info().call();
    Use use =
        new Use(
            member.describe(index),
            library,
            place,
            operand.isNonNull(),
            place == Use.Place.MEMORY || isRetained(member, index),
            index >= 0 && !operand.lendsTo().isEmpty(),
            call != null && call.hasConstForm(),
            isCounted(member, index),
            operand.isOwned(),
            freeOf(operand, library),
            operand.named(),
            operand.carrier());
    JavaType java = member.type(index);
    CppType cpp =
        operand.type() != null ? operand.type() : CppType.parse(defaultSpelling(java, use));
    Converter converter = find(java, cpp, use);
    return place == Use.Place.ARGUMENT && index >= 0 && converter instanceof ElementsConverter ref
        ? StringRefConverter.orElse(ref, operand)
        : converter;
  }

  /** Returns the converter of the elements of an array of objects, enums or text. */
  public static Converter ofElements(Converter array) {
    return ((ElementsConverter) array).element();
  }

  /** Returns the class of the one object that a converter takes or gives, or null. */
  public static NativeType classOf(Converter converter) {
    Converter exact = converter instanceof ImplicitConverter any ? any.target() : converter;
    return exact instanceof ObjectConverter object ? object.type() : null;
  }

  /** Returns the converter of a class's objects where they lie. */
  public static Converter ofStored(NativeType type) {
    Use array = Use.plain("an array of " + type.name(), type.library);
    return ObjectConverter.of(type, CppType.parse("T"), array.element());
  }

  private static boolean isRetained(Member member, int index) {
    if (member.callback() != null) {
      return index < 0 && member.callback().keeps();
    }
    OperandInfo operand = member.operand(index);
    return index >= 0 && (operand.kept() != null || !operand.lendsTo().isEmpty());
  }

  /** One that needs a context is not known until the call, and is put in place after it. */
  private static Destructor freeOf(OperandInfo operand, NativeLibrary library) {
    if (operand.hasFreeContext()) {
      return ContextFree.NOT_YET;
    }
    return operand.free().isEmpty() ? null : library.freeWith(operand.free());
  }

  private static boolean isCounted(Member member, int index) {
    if (member.operand(index).least() != null) {
      return true;
    }
    for (OperandInfo other : member.info().operands()) {
      if (other.lengthOf() != null && other.lengthOf().counted().contains(index)) {
        return true;
      }
    }
    return false;
  }

  static String defaultSpelling(JavaType java, Use use) {
    Class<?> raw = java.raw();
    if (raw == Ref.class || raw == CppArray.class) {
      return defaultSpelling(elementOf(java, use), use) + "*";
    }
    if (use.carrier() != null || raw == Object[].class) {
      return "T";
    }
    if (raw == String.class || raw == byte[].class) {
      return "const char*";
    }
    if (raw.isArray()) {
      return defaultSpelling(java.element(), use) + "*";
    }
    if (Primitive.of(raw) != null) {
      return Primitive.of(raw).scalar.toString();
    }
    if (Primitive.ofView(raw) != null) {
      return Primitive.ofView(raw).scalar + "*";
    }
    return raw == MemorySegment.class ? "void*" : "T";
  }

  static Converter find(JavaType java, CppType cpp, Use use) {
    Class<?> raw = java.raw();
    boolean isView = raw == Ref.class || raw == CppArray.class;
    if (isView && !cpp.isBase()) {
      return ElementsConverter.of(java, elementOf(java, use), cpp, use);
    }
    if (use.carrier() != null && FunctionPointer.class.isAssignableFrom(use.carrier())) {
      return new FunctionPointerConverter(
          use, NativeLibrary.implementer.functions(use.carrier()), !cpp.isReference());
    }
    if (use.carrier() != null) {
      return CarrierConverter.of(cpp, use, raw == Stream.class);
    }
    if (Primitive.of(raw) != null) {
      return new ScalarConverter(use, Primitive.of(raw), scalarOf(cpp, Primitive.of(raw), use));
    }
    boolean isString = raw == String.class || (raw == Object.class && cpp.base().equals("char"));
    if (isString || (raw == byte[].class && TextConverter.suits(cpp, use))) {
      return TextConverter.of(raw == byte[].class, cpp, use);
    }
    if (raw == MemorySegment.class || (raw == Object.class && cpp.base().equals("void"))) {
      return SegmentConverter.of(cpp, use);
    }
    if (raw == VaList.class) {
      return new VaListConverter(use, null);
    }
    if (raw == Object[].class && cpp.base().equals("va_list")) {
      return new VaListConverter(use, new VarargsConverter(use, -1, 0));
    }
    if (raw == Object[].class) {
      boolean isLimited = cpp.kind() == CppType.Kind.ARRAY;
      return new VarargsConverter(
          use, -1, isLimited ? Arguments.Varargs.DOUBLES - (int) cpp.length() : 0);
    }
    if (raw == Complex.class) {
      return new ComplexConverter(use, cpp.base().equals("complex float"));
    }
    if (CppEnum.class.isAssignableFrom(raw)) {
      return EnumConverter.of(raw, use);
    }
    if (CppObject.class.isAssignableFrom(raw) || use.named() != null) {
      return ofObject(raw, cpp, use);
    }
    if (raw.getName().startsWith("java.math.Big")) {
      return WideNumberConverter.of(raw, cpp, use);
    }
    return ofSequence(java, cpp, use);
  }

  private static Converter ofObject(Class<?> raw, CppType cpp, Use use) {
    Class<?> type = use.named() != null ? use.named() : raw;
    if (CppEnum.class.isAssignableFrom(type)) {
      return EnumConverter.of(type, use);
    }
    Class<?> converts = type.isInterface() ? Declaration.of(type).convertsTo() : null;
    return converts == null
        ? ObjectConverter.of(NativeType.of(type), cpp, use)
        : new ImplicitConverter(use, ObjectConverter.of(NativeType.of(converts), cpp, use));
  }

  private static Converter ofSequence(JavaType java, CppType cpp, Use use) {
    Class<?> raw = java.raw();
    Primitive viewed = Primitive.ofView(raw);
    if (cpp.isBase() || (viewed == null && !raw.isArray())) {
      throw new LinkageError(
          use.label() + " has the type " + raw.getName() + ", which is not bound");
    }
    if (viewed != null) {
      return new ScalarsConverter(
          use,
          viewed,
          scalarOf(cpp, viewed, use),
          cpp.decayed(),
          !CppSequence.class.isAssignableFrom(raw));
    }
    if (raw.componentType().isPrimitive()) {
      Primitive primitive = Primitive.of(raw.componentType());
      // A reference to an array is passed as the array.
      CppType array = cpp.target().isBase() ? cpp : cpp.target();
      return new ArrayConverter(
          use,
          primitive,
          scalarOf(array.target(), primitive, use),
          array.isTargetConst(),
          array.length());
    }
    return ElementsConverter.of(java, java.element(), cpp, use);
  }

  private static JavaType elementOf(JavaType java, Use use) {
    if (java.element() == null) {
      throw new LinkageError(use.label() + " needs a type argument");
    }
    return java.element();
  }

  private static Scalar scalarOf(CppType cpp, Primitive primitive, Use use) {
    Scalar scalar = cpp.base().equals("void") ? primitive.scalar : Scalar.named(cpp.base());
    if (scalar == null
        || scalar.size > primitive.scalar.size
        || ((scalar.isFloating() || primitive.scalar.isFloating()) && scalar != primitive.scalar)) {
      throw new LinkageError(use.label() + " cannot be " + cpp.base() + " as " + primitive.type);
    }
    return scalar;
  }
}
