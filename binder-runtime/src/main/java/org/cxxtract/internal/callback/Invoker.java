package org.cxxtract.internal.callback;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Invokes one method handle from a class of its own, where it is a constant that the JIT inlines.
 */
abstract class Invoker {
  static final MethodType TYPE =
      MethodType.methodType(
          void.class, Object.class, long.class, CallbackScope.class, Callee.class);

  private static final ClassDesc BASE = ClassDesc.of(Invoker.class.getName());

  abstract void invoke(Object receiver, long slots, CallbackScope visit, Callee callee)
      throws Throwable;

  /** The handle has the {@link #TYPE}. */
  static Invoker of(MethodHandle handle) throws ReflectiveOperationException {
    MethodTypeDesc type = TYPE.describeConstable().orElseThrow();
    byte[] bytes =
        ClassFile.of()
            .build(
                BASE.nested("Constant"),
                subclass ->
                    subclass
                        .withSuperclass(BASE)
                        .withMethodBody(
                            ConstantDescs.INIT_NAME,
                            ConstantDescs.MTD_void,
                            0,
                            Invoker::writeConstructor)
                        .withMethodBody("invoke", type, 0, code -> writeInvoke(code, type)));
    Class<?> defined =
        MethodHandles.lookup().defineHiddenClassWithClassData(bytes, handle, true).lookupClass();
    return (Invoker) defined.getDeclaredConstructor().newInstance();
  }

  private static void writeConstructor(CodeBuilder code) {
    code.aload(0).invokespecial(BASE, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void).return_();
  }

  private static void writeInvoke(CodeBuilder code, MethodTypeDesc type) {
    code.ldc(
        DynamicConstantDesc.ofNamed(
            ConstantDescs.BSM_CLASS_DATA, "_", ConstantDescs.CD_MethodHandle));
    code.aload(code.parameterSlot(0)).lload(code.parameterSlot(1)).aload(code.parameterSlot(2));
    code.aload(code.parameterSlot(3));
    code.invokevirtual(ConstantDescs.CD_MethodHandle, "invokeExact", type).return_();
  }
}
