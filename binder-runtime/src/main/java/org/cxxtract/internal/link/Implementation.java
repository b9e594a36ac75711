package org.cxxtract.internal.link;

import java.lang.classfile.ClassFile;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.classfile.ClassWriter;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.metadata.Special;

/**
 * The class that implements one interface. Its methods only forward to their own classes, and as it
 * is hidden, a stack trace has one frame for each call.
 */
public final class Implementation {
  /** What fits in one constant pool. More go into superclasses. */
  private static final int METHODS_PER_CLASS = 7000;

  private final Declaration declaration;
  private final BindingLoader loader;
  private final boolean isObject;
  private final List<Entry> entries = new ArrayList<>();
  private final MethodHandle constructor;

  private record Entry(MethodTable.Row row, NativeMethod target, String body) {
    boolean isDescription() {
      // The name is quicker to read than the annotation.
      return row.member.name().equals("toString") && row.member.is(Special.Kind.DESCRIPTION);
    }
  }

  /** Defines it, for a class or a scope. */
  Implementation(Declaration declaration) {
    this.declaration = declaration;
    NativeLibrary library = NativeLibrary.of(declaration.type);
    loader = (BindingLoader) library.loader;
    isObject = declaration.isClass();
    NativeType receiver = isObject ? NativeType.of(declaration.type) : null;
    checkAccessible(declaration.type);
    for (MethodTable.Row row : MethodTable.of(declaration)) {
      NativeMethod target = new NativeMethod(row.member, receiver, library);
      entries.add(new Entry(row, target, loader.reserve(target)));
    }
    try {
      MethodHandles.Lookup hidden = loader.defineHidden(buildClasses());
      constructor =
          hidden
              .findConstructor(hidden.lookupClass(), MethodType.methodType(void.class))
              .asType(MethodType.methodType(Object.class));
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("cannot implement " + declaration.type.getName(), failure);
    }
  }

  private static void checkAccessible(Class<?> type) {
    if (!type.isInterface()
        || !Modifier.isPublic(type.getModifiers())
        || !type.getModule().isExported(type.getPackageName())) {
      throw new IllegalArgumentException(
          type.getName() + " must be a public interface in an exported package");
    }
  }

  Object instantiate() {
    try {
      return (Object) constructor.invokeExact();
    } catch (Throwable thrown) {
      throw Traces.unchecked(thrown);
    }
  }

  /** Links the native methods that no other interface of the binding answers for. */
  void verify(List<Throwable> failures) {
    for (Entry entry : entries) {
      Member member = entry.target.member();
      boolean isOwn = member.owner == declaration || !member.owner.isBound();
      // A carrier leaves out what its type cannot do.
      boolean isLeftOut = !member.isNative() && member.owner != declaration;
      if (isOwn && !isLeftOut && member.isPresent()) {
        try {
          Class.forName(entry.body, true, loader);
        } catch (ClassNotFoundException | LinkageError | RuntimeException failure) {
          failures.add(new LinkageError(member + ": " + failure.getMessage(), failure));
        }
      }
    }
  }

  /** Defines the superclasses, if any are needed, and returns the last class. */
  private byte[] buildClasses() {
    String parent = (isObject ? Wrapper.class : Object.class).getName();
    String stem = declaration.type.getSimpleName();
    int done = 0;
    for (; entries.size() - done > METHODS_PER_CLASS; done += METHODS_PER_CLASS) {
      String name = loader.uniqueName(stem);
      List<Entry> part = entries.subList(done, done + METHODS_PER_CLASS);
      loader.define(name, build(name, parent, part, false));
      parent = name;
    }
    return build(BindingLoader.PACKAGE + stem, parent, entries.subList(done, entries.size()), true);
  }

  private byte[] build(String self, String parent, List<Entry> part, boolean isLast) {
    int flags = ClassFile.ACC_PUBLIC | (isLast ? ClassFile.ACC_FINAL : ClassFile.ACC_ABSTRACT);
    ClassWriter type =
        new ClassWriter(flags, self, parent, isLast ? declaration.type.getName() : null);
    writeConstructor(type, parent);
    if (isLast && isObject) {
      writeBlank(type, self);
    }
    for (Entry entry : part) {
      for (MethodTypeDesc descriptor : entry.row.descriptors) {
        writeForwarder(type, entry, descriptor);
      }
    }
    return type.toBytes();
  }

  private static void writeConstructor(ClassWriter type, String parent) {
    type.beginMethod(ClassFile.ACC_PUBLIC, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
    type.add(Opcode.ALOAD_0);
    type.invoke(Opcode.INVOKESPECIAL, parent, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
    type.add(Opcode.RETURN);
    type.endMethod();
  }

  private static void writeBlank(ClassWriter type, String self) {
    type.beginMethod(
        ClassFile.ACC_PUBLIC, "blank$", MethodTypeDesc.of(Code.describe(Wrapper.class)));
    type.allocate(self);
    type.add(Opcode.DUP);
    type.invoke(Opcode.INVOKESPECIAL, self, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
    type.add(Opcode.ARETURN);
    type.endMethod();
  }

  private void writeForwarder(ClassWriter type, Entry entry, MethodTypeDesc descriptor) {
    type.beginMethod(ClassFile.ACC_PUBLIC, entry.target.member().name(), descriptor);
    if (isObject) {
      type.add(Opcode.ALOAD_0);
    }
    type.loadParameters(descriptor);
    type.invoke(Opcode.INVOKESTATIC, entry.body, entry.target.frameName(), entry.target.bodyType());
    type.returnFrom(descriptor);
    if (entry.isDescription()) {
      writeFallback(type, descriptor);
    }
    type.endMethod();
  }

  /** Debuggers and loggers call toString() on any object, in any state. */
  private static void writeFallback(ClassWriter type, MethodTypeDesc descriptor) {
    type.beginHandler(List.of(RuntimeException.class, AssertionError.class));
    type.add(Opcode.POP);
    type.add(Opcode.ALOAD_0);
    type.invoke(Opcode.INVOKESPECIAL, Wrapper.class.getName(), "toString", descriptor);
    type.add(Opcode.ARETURN);
  }
}
