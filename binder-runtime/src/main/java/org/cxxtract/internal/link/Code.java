package org.cxxtract.internal.link;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;

/** A code builder, with what the binder's methods keep needing. */
final class Code {
  final CodeBuilder builder;

  Code(CodeBuilder builder) {
    this.builder = builder;
  }

  static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  static MethodTypeDesc describe(Class<?> result, Class<?>[] parameters) {
    ClassDesc[] types = new ClassDesc[parameters.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = describe(parameters[i]);
    }
    return MethodTypeDesc.of(describe(result), types);
  }

  /** Calls a static method. */
  void call(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    builder.invokestatic(describe(owner), name, describe(result, parameters));
  }

  /** Calls an instance method. */
  void invoke(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    if (owner.isInterface()) {
      builder.invokeinterface(describe(owner), name, describe(result, parameters));
    } else {
      builder.invokevirtual(describe(owner), name, describe(result, parameters));
    }
  }

  /** Moves the top of the stack to a new local variable, and returns that. */
  int save(TypeKind kind) {
    int local = builder.allocateLocal(kind);
    builder.storeLocal(kind, local);
    return local;
  }

  /** Returns a new local variable that holds null. */
  int newNull() {
    builder.aconst_null();
    return save(TypeKind.REFERENCE);
  }

  /** Pushes a local variable, or null if there is none. */
  void loadOrNull(int local) {
    if (local < 0) {
      builder.aconst_null();
    } else {
      builder.aload(local);
    }
  }

  /** Turns the handle on the stack into its address. */
  void addressOfHandle() {
    builder.getfield(describe(Handle.class), "address", CD_long);
  }

  /** Turns the primitive on the stack into a slot, extended as its Java type is. */
  void toSlot(TypeKind kind) {
    switch (kind) {
      case LONG -> {}
      case FLOAT -> call(Primitive.class, "fromFloat", long.class, float.class);
      case DOUBLE -> call(Double.class, "doubleToRawLongBits", long.class, double.class);
      default -> builder.i2l();
    }
  }

  /** Turns the slot on the stack into a primitive. */
  void fromSlot(TypeKind kind) {
    switch (kind) {
      case LONG -> {}
      case FLOAT -> call(Primitive.class, "toFloat", float.class, long.class);
      case DOUBLE -> call(Double.class, "longBitsToDouble", double.class, long.class);
      case BOOLEAN -> call(CallSupport.class, "isTrue", boolean.class, long.class);
      default -> builder.conversion(TypeKind.LONG, kind);
    }
  }

  /** Extends the low bits of the slot on the stack as a C++ type does. */
  void narrow(Scalar scalar) {
    if (scalar.size == 8) {
      return;
    }
    if (scalar.signed) {
      builder.conversion(TypeKind.LONG, kindOfSize(scalar)).i2l();
    } else {
      builder.loadConstant((1L << (8 * scalar.size)) - 1).land();
    }
  }

  /** Turns the address on the stack into the slot of the scalar there. */
  void read(Scalar scalar) {
    TypeKind kind = kindOfSize(scalar);
    builder.invokestatic(
        describe(Memory.class),
        "get" + suffix(kind),
        MethodTypeDesc.of(kind.upperBound(), CD_long));
    toSlot(kind);
    narrow(scalar);
  }

  /** Writes a scalar, given an address and a slot on the stack. */
  void write(Scalar scalar) {
    TypeKind kind = kindOfSize(scalar);
    fromSlot(kind);
    builder.invokestatic(
        describe(Memory.class),
        "put" + suffix(kind),
        MethodTypeDesc.of(CD_void, CD_long, kind.upperBound()));
  }

  private static TypeKind kindOfSize(Scalar scalar) {
    return switch (scalar.size) {
      case 1 -> TypeKind.BYTE;
      case 2 -> TypeKind.SHORT;
      case 4 -> TypeKind.INT;
      default -> TypeKind.LONG;
    };
  }

  private static String suffix(TypeKind kind) {
    return kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
