package org.cxxtract.internal.link;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.leaf.LeafCompiler;
import org.cxxtract.internal.memory.Memory;

/** The class of one native method. Its source file and line are the header's. */
final class BodyClass {
  private static final int MAX_LINE = 0xFFFF;

  final NativeMethod target;
  private final ClassDesc self;

  private final List<Object> constants = new ArrayList<>();
  private final List<ClassDesc> constantTypes = new ArrayList<>();
  private final List<byte[]> leaves = new ArrayList<>();

  BodyClass(String name, NativeMethod target) {
    this.target = target;
    self = ClassDesc.of(name);
    target.member().checkPresent();
    if (!target.member().isNative()) {
      throw new UnsupportedOperationException(
          target.member() + " is not bound for this C++ type: it has no @Call or @Field");
    }
  }

  Object[] constants() {
    return constants.toArray();
  }

  byte[] build() {
    return ClassFile.of().build(self, this::writeClass);
  }

  private void writeClass(ClassBuilder type) {
    type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL);
    String file = target.member().info().file();
    if (!file.isEmpty()) {
      type.with(SourceFileAttribute.of(file.substring(file.lastIndexOf('/') + 1)));
    }
    int flags = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;
    type.withMethodBody(target.frameName(), target.bodyType(), flags, this::writeMethod);
    for (int i = 0; i < leaves.size(); i++) {
      byte[] leaf = leaves.get(i);
      type.withMethodBody(
          "inline$" + i,
          LeafCompiler.type(leaf),
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC,
          code -> LeafCompiler.emit(code, leaf, BodyClass::loadMemory));
    }
    for (int i = 0; i < constants.size(); i++) {
      type.withField("c" + i, constantTypes.get(i), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
    }
    type.withMethodBody(
        ConstantDescs.CLASS_INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_STATIC,
        this::writeInitializer);
  }

  private static void loadMemory(CodeBuilder code) {
    code.getstatic(Code.describe(Memory.class), "ALL", Code.describe(MemorySegment.class));
  }

  private void writeMethod(CodeBuilder builder) {
    int line = target.member().info().line();
    if (line > 0 && line <= MAX_LINE) {
      builder.lineNumber(line);
    }
    nameParameters(builder);
    // A debugger that steps in misses the first instruction, and the whole frame if that is a call.
    builder.nop();
    new MethodFrame(this, new Code(builder)).write();
  }

  /** Lets a debugger show the receiver and the arguments. */
  private void nameParameters(CodeBuilder builder) {
    MethodTypeDesc type = target.bodyType();
    int first = target.receiver() == null ? 0 : 1;
    for (int i = 0; i < type.parameterCount(); i++) {
      String name = i < first ? "self$" : target.member().parameterName(i - first);
      if (name != null) {
        builder.localVariable(
            builder.parameterSlot(i),
            name,
            type.parameterType(i),
            builder.startLabel(),
            builder.endLabel());
      }
    }
  }

  private void writeInitializer(CodeBuilder builder) {
    builder.ldc(self);
    new Code(builder).call(BindingLoader.class, "constantsOf", Object[].class, Class.class);
    for (int i = 0; i < constants.size(); i++) {
      ClassDesc type = constantTypes.get(i);
      builder.dup().loadConstant(i).aaload().checkcast(type).putstatic(self, "c" + i, type);
    }
    builder.pop().return_();
  }

  /** Pushes an object that the JIT treats as a constant. */
  void push(Code code, Object constant, Class<?> type) {
    int index = 0;
    while (index < constants.size() && constants.get(index) != constant) {
      index++;
    }
    if (index == constants.size()) {
      constants.add(constant);
      constantTypes.add(Code.describe(type));
    }
    code.builder.getstatic(self, "c" + index, constantTypes.get(index));
  }

  /** Calls a stub's own code, as bytecode, with its slots on the stack. */
  void callLeaf(Code code, byte[] leaf) {
    code.builder.invokestatic(self, "inline$" + leaves.size(), LeafCompiler.type(leaf));
    leaves.add(leaf);
  }
}
