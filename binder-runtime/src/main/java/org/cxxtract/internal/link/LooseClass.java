package org.cxxtract.internal.link;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import org.cxxtract.CppEnum;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.leaf.SlotUses;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.type.NativeType;

/**
 * The second implementation of a small struct's interface, as a {@link LooseValue}. What it cannot
 * do from its own fields, it leaves to its wrapper.
 */
final class LooseClass {
  private static final ClassDesc BASE = Code.describe(LooseValue.class);
  private static final ClassDesc WRAPPER = Code.describe(Wrapper.class);
  private static final MethodTypeDesc CONSTRUCTOR =
      MethodTypeDesc.of(
          CD_void, Code.describe(LooseValue.Shape.class), CD_long, CD_long, CD_long, CD_long);

  private static final ClassValue<Optional<LooseValue>> PROTOTYPES =
      new ClassValue<>() {
        @Override
        protected Optional<LooseValue> computeValue(Class<?> bound) {
          NativeType type = NativeType.of(bound);
          return isSmall(type) && hasOnlyNumbers(type) && keepsItsAddressToItself(type)
              ? Optional.of(new LooseClass(type).define())
              : Optional.empty();
        }
      };

  private final NativeType type;
  private final BindingLoader loader;
  private final ClassDesc self;
  private final ClassDesc bound;

  private LooseClass(NativeType type) {
    this.type = type;
    loader = (BindingLoader) type.library.loader;
    self = ClassDesc.of(BindingLoader.PACKAGE + type.declaration.type.getSimpleName());
    bound = Code.describe(type.declaration.type);
  }

  /** Returns a value of all zeros, or null if the class's values cannot be loose. */
  static LooseValue prototypeOf(NativeType type) {
    return PROTOTYPES.get(type.declaration.type).orElse(null);
  }

  private static boolean isSmall(NativeType type) {
    return type.isPlain()
        && !type.isException()
        && type.size() > 0
        && type.size() <= LooseValue.MAX_SIZE
        && type.alignment() <= Heap.ALIGNMENT;
  }

  /** With a number in each word, it has no pointer into itself. */
  private static boolean hasOnlyNumbers(NativeType type) {
    long wordsWithNumbers = 0;
    for (Member member : type.declaration.allMembers()) {
      if (member.isField() && member.parameterCount() == 0) {
        if (!member.descriptor().returnType().isPrimitive()
            && !CppEnum.class.isAssignableFrom(member.type(-1).raw())) {
          return false;
        }
        wordsWithNumbers |= 1L << (offsetOf(member, type) / Long.BYTES);
      }
    }
    return wordsWithNumbers == (1L << Math.ceilDiv(type.size(), Long.BYTES)) - 1;
  }

  /** C++ may move any plain result, but in practice a constructor can rely on its address. */
  private static boolean keepsItsAddressToItself(NativeType type) {
    Class<?> statics = type.declaration.statics();
    for (Member maker : statics == null ? List.<Member>of() : Declaration.of(statics).members()) {
      if (maker.descriptor().returnType().equals(Code.describe(type.declaration.type))
          && maker.info().call() != null
          && (maker.operand(-1).type() == null || maker.operand(-1).type().isBase())) {
        byte[] leaf = type.library.leaf(maker.info().call().symbol());
        if (leaf == null || !new SlotUses(leaf).isOnlyAccessed(maker.parameterCount())) {
          return false;
        }
      }
    }
    return true;
  }

  private static long offsetOf(Member field, NativeType type) {
    return type.offsetOf(NativeMethod.declaringClassOf(field, type))
        + field.info().field().offset();
  }

  private LooseValue define() {
    var shape = new LooseValue.Shape(type.prototype(), type.size(), type.alignment());
    try {
      Lookup hidden = loader.defineHidden(ClassFile.of().build(self, this::writeClass));
      MethodType ofShape = MethodType.methodType(void.class, LooseValue.Shape.class);
      return (LooseValue) hidden.findConstructor(hidden.lookupClass(), ofShape).invoke(shape);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("cannot implement " + type.declaration.type.getName(), failure);
    } catch (Throwable thrown) {
      throw Traces.unchecked(thrown);
    }
  }

  private void writeClass(ClassBuilder builder) {
    builder.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL);
    builder.withSuperclass(BASE).withInterfaceSymbols(bound);
    builder.withMethodBody(
        INIT_NAME,
        CONSTRUCTOR,
        ClassFile.ACC_PUBLIC,
        code ->
            pushArguments(code.aload(0), CONSTRUCTOR)
                .invokespecial(BASE, INIT_NAME, CONSTRUCTOR)
                .return_());
    // The prototype's. A handle for the other constructor would take milliseconds to make.
    builder.withMethodBody(
        INIT_NAME,
        CONSTRUCTOR.dropParameterTypes(1, CONSTRUCTOR.parameterCount()),
        ClassFile.ACC_PUBLIC,
        code -> {
          code.aload(0).aload(1).lconst_0().lconst_0().lconst_0().lconst_0();
          code.invokespecial(BASE, INIT_NAME, CONSTRUCTOR).return_();
        });
    builder.withMethodBody(
        "with$",
        CONSTRUCTOR.changeReturnType(BASE),
        ClassFile.ACC_PUBLIC,
        code ->
            pushArguments(code.new_(self).dup(), CONSTRUCTOR)
                .invokespecial(self, INIT_NAME, CONSTRUCTOR)
                .areturn());
    for (MethodTable.Row row : MethodTable.of(type.declaration)) {
      for (MethodTypeDesc descriptor : row.descriptors) {
        builder.withMethodBody(
            row.member.name(),
            descriptor,
            ClassFile.ACC_PUBLIC,
            code -> writeMethod(code, row.member, descriptor));
      }
    }
  }

  private void writeMethod(CodeBuilder builder, Member member, MethodTypeDesc descriptor) {
    Code code = new Code(builder);
    TypeKind result = TypeKind.from(descriptor.returnType());
    NativeMethod loose = new NativeMethod(member, type, type.library, true);
    Scalar number = numberInOneWord(loose);
    LoosePassing passing = member.isNative() ? LoosePassing.of(loose) : null;
    if (number != null || (passing != null && passing.admitsReceiver() && !isToString(member))) {
      Label isPlaced = builder.newLabel();
      builder.aload(0).getfield(BASE, "placed$", WRAPPER).ifnonnull(isPlaced).aload(0);
      if (number != null) {
        long offset = offsetOf(member, type);
        builder.getfield(BASE, "word" + offset / Long.BYTES + "$", CD_long);
        builder.loadConstant((int) (offset % Long.BYTES) * Byte.SIZE).lushr();
        code.narrow(number);
        code.fromSlot(result);
      } else {
        pushArguments(builder, descriptor)
            .invokestatic(ClassDesc.of(loader.reserve(loose)), loose.frameName(), loose.bodyType());
      }
      builder.return_(result).labelBinding(isPlaced);
    }
    builder.aload(0).invokevirtual(BASE, "peer$", MethodTypeDesc.of(WRAPPER)).checkcast(bound);
    pushArguments(builder, descriptor).invokeinterface(bound, member.name(), descriptor);
    if (result == TypeKind.REFERENCE) {
      builder
          .aload(0)
          .swap()
          .invokevirtual(BASE, "asSeen$", MethodTypeDesc.of(CD_Object, CD_Object));
      builder.checkcast(descriptor.returnType());
    }
    builder.return_(result);
  }

  /** The wrapper's has a fallback. */
  private static boolean isToString(Member member) {
    return member.name().equals("toString");
  }

  /** Returns the type of the field that a method reads, or null if it does anything else. */
  private Scalar numberInOneWord(NativeMethod method) {
    Member member = method.member();
    if (!member.isField()
        || member.parameterCount() != 0
        || !member.descriptor().returnType().isPrimitive()) {
      return null;
    }
    MethodInfo.Field field = member.info().field();
    Scalar scalar = Converters.of(member, -1, Use.Place.MEMORY, method.home()).scalar();
    boolean fits = offsetOf(member, type) % Long.BYTES + scalar.size <= Long.BYTES;
    return field.width() == 0 && fits ? scalar : null;
  }

  private static CodeBuilder pushArguments(CodeBuilder builder, MethodTypeDesc descriptor) {
    for (int i = 0; i < descriptor.parameterCount(); i++) {
      builder.loadLocal(TypeKind.from(descriptor.parameterType(i)), builder.parameterSlot(i));
    }
    return builder;
  }
}
