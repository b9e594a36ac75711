package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.meta.MethodInfo;

/** Writes a method that needs no native code: a field's getter or setter, or an allocation. */
final class AccessWriter {
  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;

  /** Null for an allocation. */
  private final MethodInfo.Field field;

  AccessWriter(MethodFrame frame) {
    this.frame = frame;
    code = frame.code;
    builder = frame.builder;
    field = frame.member.info().field();
  }

  void write() {
    if (field == null && !frame.parameters.isEmpty()) {
      frame.acquire(frame.parameters.getFirst());
      frame.pushConverter(frame.result);
      builder.lload(frame.parameters.getFirst().slot);
      code.invoke(Converter.class, "allocate", Object.class, long.class);
      frame.castResult();
    } else if (field == null) {
      frame.pushConverter(frame.result);
      code.invoke(Converter.class, "reserve", Handle.class);
      frame.finish(code.save(TypeKind.REFERENCE));
    } else if (frame.parameters.isEmpty()) {
      writeGetter(frame.result);
    } else {
      writeSetter(frame.parameters.getFirst());
    }
  }

  private void writeGetter(Operand result) {
    Scalar scalar = result.converter.scalar();
    if (!result.isPrimitive()) {
      frame.pushConverter(result);
    }
    pushAddress();
    if (scalar == null) {
      pushOwner();
      frame.pushResultLength();
      code.invoke(Converter.class, "load", Object.class, long.class, Handle.class, long.class);
      frame.castResult();
      return;
    }
    if (field.width() == 0) {
      code.read(scalar);
    } else {
      pushBits(scalar);
      code.call(
          Memory.class, "getBits", long.class, long.class, int.class, int.class, boolean.class);
    }
    if (result.isPrimitive()) {
      code.fromSlot(result.kind);
    } else {
      builder.lconst_0().lconst_0();
      code.invoke(Converter.class, "lift", Object.class, long.class, long.class, long.class);
      frame.castResult();
    }
  }

  private void writeSetter(Operand value) {
    if (frame.hasReceiver && !field.isMutable()) {
      frame.checkReceiverWritable();
    }
    Scalar scalar = value.converter.scalar();
    if (scalar == null) {
      writeStore(value);
      return;
    }
    frame.acquire(value);
    pushAddress();
    builder.lload(value.slot);
    if (field.width() == 0) {
      code.write(scalar);
    } else {
      pushBits(scalar);
      code.call(
          Memory.class,
          "putBits",
          void.class,
          long.class,
          long.class,
          int.class,
          int.class,
          boolean.class);
    }
  }

  private void writeStore(Operand value) {
    if (frame.member.operand(0).isAdopted()) {
      builder.aload(value.value);
      pushOwner();
      code.call(CallSupport.class, "adoptIntoField", void.class, Object.class, Handle.class);
    }
    frame.pushConverter(value);
    pushAddress();
    builder.aload(value.value);
    pushOwner();
    code.invoke(Converter.class, "store", void.class, long.class, Object.class, Handle.class);
  }

  private void pushBits(Scalar scalar) {
    builder.loadConstant(field.bit()).loadConstant(field.width());
    builder.loadConstant(scalar.signed ? 1 : 0);
  }

  private void pushAddress() {
    if (frame.hasReceiver) {
      frame.pushReceiverAddress();
    } else {
      builder.loadConstant(frame.library.find(field.symbol()).address());
    }
    builder.loadConstant(field.offset()).ladd();
  }

  private void pushOwner() {
    if (!frame.hasReceiver) {
      LifetimeWriter.pushGlobal(code);
      return;
    }
    builder.aload(MethodFrame.SELF);
    if (field.isMutable()) {
      code.call(CallSupport.class, "writable", Handle.class, Wrapper.class);
    }
  }
}
