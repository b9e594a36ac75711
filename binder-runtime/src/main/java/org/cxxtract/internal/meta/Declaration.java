package org.cxxtract.internal.meta;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.CppCloseable;
import org.cxxtract.CppObject;

/** A class or interface as its class file has it. Reflection would make a proxy per annotation. */
public final class Declaration {
  private static final ClassValue<Declaration> ALL =
      new ClassValue<>() {
        @Override
        protected Declaration computeValue(Class<?> type) {
          return new Declaration(type);
        }
      };

  public final Class<?> type;
  private final ClassModel model;
  private volatile List<Member> members;

  private Declaration(Class<?> type) {
    this.type = type;
    String resource = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream file = type.getResourceAsStream(resource)) {
      if (file == null) {
        throw new LinkageError("the class loader of " + type.getName() + " hides its class file");
      }
      model = ClassFile.of().parse(file.readAllBytes());
    } catch (IOException failure) {
      throw new LinkageError("cannot read the class file of " + type.getName(), failure);
    }
  }

  public static Declaration of(Class<?> type) {
    return ALL.get(type);
  }

  /** Returns the annotation with a simple name, or null. */
  public RawAnnotation note(String name) {
    return RawAnnotation.find(model, name, type.getClassLoader());
  }

  /** Returns its {@code @NativeClass}, {@code @NativeScope} or {@code @NativeEnum}, or null. */
  public RawAnnotation nativeNote() {
    RawAnnotation note = note("NativeClass");
    note = note != null ? note : note("NativeScope");
    return note != null ? note : note("NativeEnum");
  }

  /** Lists the instance methods that it declares. */
  public List<Member> members() {
    List<Member> known = members;
    if (known == null) {
      known = new ArrayList<>();
      for (MethodModel method : model.methods()) {
        if ((method.flags().flagsMask() & (ClassFile.ACC_STATIC | ClassFile.ACC_PRIVATE)) == 0) {
          known.add(new Member(this, method));
        }
      }
      members = known;
    }
    return known;
  }

  /** Lists this and its superinterfaces from bindings, each before those that it extends. */
  public List<Declaration> hierarchy() {
    LinkedHashSet<Declaration> supersFirst = new LinkedHashSet<>();
    collect(supersFirst);
    return new ArrayList<>(supersFirst).reversed();
  }

  private void collect(Set<Declaration> supersFirst) {
    if (!supersFirst.contains(this)) {
      for (Class<?> parent : Arrays.asList(type.getInterfaces()).reversed()) {
        if (!parent.getName().startsWith("java.")
            && !parent.getName().startsWith("org.cxxtract.internal.")
            && parent != CppObject.class
            && parent != CppCloseable.class) {
          of(parent).collect(supersFirst);
        }
      }
      supersFirst.add(this);
    }
  }
}
