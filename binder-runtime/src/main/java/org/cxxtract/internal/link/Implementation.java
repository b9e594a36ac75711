package org.cxxtract.internal.link;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.Traces;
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
    ClassDesc parent = Code.describe(isObject ? Wrapper.class : Object.class);
    String stem = declaration.type.getSimpleName();
    int done = 0;
    for (; entries.size() - done > METHODS_PER_CLASS; done += METHODS_PER_CLASS) {
      String name = loader.uniqueName(stem);
      List<Entry> part = entries.subList(done, done + METHODS_PER_CLASS);
      loader.define(name, build(ClassDesc.of(name), parent, part, false));
      parent = ClassDesc.of(name);
    }
    ClassDesc self = ClassDesc.of(BindingLoader.PACKAGE + stem);
    return build(self, parent, entries.subList(done, entries.size()), true);
  }

  private byte[] build(ClassDesc self, ClassDesc parent, List<Entry> part, boolean isLast) {
    // Only a description has a branch.
    ClassFile.StackMapsOption maps = ClassFile.StackMapsOption.DROP_STACK_MAPS;
    for (Entry entry : part) {
      if (entry.isDescription()) {
        maps = ClassFile.StackMapsOption.GENERATE_STACK_MAPS;
      }
    }
    return ClassFile.of(maps)
        .build(
            self,
            type -> {
              type.withFlags(
                  ClassFile.ACC_PUBLIC | (isLast ? ClassFile.ACC_FINAL : ClassFile.ACC_ABSTRACT));
              type.withSuperclass(parent);
              writeConstructor(type, parent);
              if (isLast) {
                type.withInterfaceSymbols(Code.describe(declaration.type));
              }
              if (isLast && isObject) {
                writeBlank(type, self);
              }
              for (Entry entry : part) {
                for (MethodTypeDesc descriptor : entry.row.descriptors) {
                  writeForwarder(type, entry, descriptor);
                }
              }
            });
  }

  private static void writeConstructor(ClassBuilder type, ClassDesc parent) {
    type.withMethodBody(
        ConstantDescs.INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_PUBLIC,
        code ->
            code.aload(0)
                .invokespecial(parent, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                .return_());
  }

  private static void writeBlank(ClassBuilder type, ClassDesc self) {
    type.withMethodBody(
        "blank$",
        MethodTypeDesc.of(Code.describe(Wrapper.class)),
        ClassFile.ACC_PUBLIC,
        code ->
            code.new_(self)
                .dup()
                .invokespecial(self, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                .areturn());
  }

  private void writeForwarder(ClassBuilder type, Entry entry, MethodTypeDesc descriptor) {
    type.withMethodBody(
        entry.target.member().name(),
        descriptor,
        ClassFile.ACC_PUBLIC,
        code -> {
          Label start = code.newBoundLabel();
          if (isObject) {
            code.aload(0);
          }
          for (int i = 0; i < descriptor.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(descriptor.parameterType(i)), code.parameterSlot(i));
          }
          code.invokestatic(
                  ClassDesc.of(entry.body), entry.target.frameName(), entry.target.bodyType())
              .return_(TypeKind.from(descriptor.returnType()));
          if (entry.isDescription()) {
            writeFallback(code, start, descriptor);
          }
        });
  }

  /** Debuggers and loggers call toString() on any object, in any state. */
  private static void writeFallback(CodeBuilder code, Label start, MethodTypeDesc descriptor) {
    for (Class<?> caught : List.of(RuntimeException.class, AssertionError.class)) {
      Label handler = code.newBoundLabel();
      code.exceptionCatch(start, handler, handler, Code.describe(caught))
          .pop()
          .aload(0)
          .invokespecial(Code.describe(Wrapper.class), "toString", descriptor)
          .areturn();
    }
  }
}
