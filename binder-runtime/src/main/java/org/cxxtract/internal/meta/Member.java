package org.cxxtract.internal.meta;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodSignature;
import java.lang.classfile.TypeAnnotation;
import java.lang.classfile.attribute.MethodParametersAttribute;
import java.lang.classfile.attribute.RuntimeVisibleParameterAnnotationsAttribute;
import java.lang.classfile.attribute.RuntimeVisibleTypeAnnotationsAttribute;
import java.lang.classfile.attribute.SignatureAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import org.cxxtract.internal.platform.PlatformName;
import org.cxxtract.metadata.Special;

/** An instance method of an interface, with its metadata. */
public final class Member {
  private static final List<String> NON_NULL =
      List.of("Lorg/jspecify/annotations/NonNull;", "Lorg/cxxtract/metadata/NonNull;");

  public final Declaration owner;
  private final int flags;

  /** The method itself, or what stands for it in the class's variant for this platform. */
  private final MethodModel model;

  private final MethodModel declared;
  private Boolean isPresent;
  private MethodInfo info;

  Member(Declaration owner, MethodModel declared, MethodModel model) {
    this.owner = owner;
    this.declared = declared;
    this.model = model;
    flags = declared.flags().flagsMask();
  }

  private List<String> elsewhere() {
    return owner.elsewhere != null ? owner.elsewhere : Declaration.elsewhere(declared);
  }

  /** Returns whether this platform has it. If not, it has no annotations. */
  public boolean isPresent() {
    if (isPresent == null) {
      isPresent = elsewhere() == null;
    }
    return isPresent;
  }

  /** Throws if only other platforms have it. */
  public void checkPresent() {
    if (!isPresent()) {
      throw PlatformName.lacks(toString(), elsewhere());
    }
  }

  public String name() {
    return model.methodName().stringValue();
  }

  public MethodTypeDesc descriptor() {
    return model.methodTypeSymbol();
  }

  /** Returns its name and parameter types, which overriding methods share. */
  public String signature() {
    String descriptor = model.methodType().stringValue();
    return name() + descriptor.substring(0, descriptor.indexOf(')'));
  }

  public int parameterCount() {
    return descriptor().parameterCount();
  }

  public boolean isAbstract() {
    return (flags & ClassFile.ACC_ABSTRACT) != 0;
  }

  public boolean isBridge() {
    return (flags & ClassFile.ACC_BRIDGE) != 0;
  }

  /** Returns an annotation of a parameter, or of the method if the index is negative, or null. */
  RawAnnotation find(int parameter, String name) {
    if (!isPresent()) {
      return null;
    }
    if (parameter < 0) {
      return RawAnnotation.find(model, name, loader());
    }
    Optional<RuntimeVisibleParameterAnnotationsAttribute> attribute =
        model.findAttribute(Attributes.runtimeVisibleParameterAnnotations());
    return attribute.isEmpty()
        ? null
        : RawAnnotation.find(attribute.get().parameterAnnotations().get(parameter), name, loader());
  }

  /** Returns whether a parameter, or the result if the index is negative, is never null. */
  boolean isNonNull(int parameter) {
    Optional<RuntimeVisibleTypeAnnotationsAttribute> attribute =
        model.findAttribute(Attributes.runtimeVisibleTypeAnnotations());
    if (attribute.isPresent()) {
      for (TypeAnnotation each : attribute.get().annotations()) {
        if (isOn(each, parameter)
            && NON_NULL.contains(each.annotation().className().stringValue())) {
          return true;
        }
      }
    }
    return find(parameter, "NonNull") != null;
  }

  private static boolean isOn(TypeAnnotation annotation, int parameter) {
    TypeAnnotation.TargetInfo target = annotation.targetInfo();
    return annotation.targetPath().isEmpty()
        && (target instanceof TypeAnnotation.FormalParameterTarget formal
            ? formal.formalParameterIndex() == parameter
            : parameter < 0 && target.targetType() == TypeAnnotation.TargetType.METHOD_RETURN);
  }

  private RawAnnotation findOperation() {
    RawAnnotation raw = find(-1, "Call");
    raw = raw != null ? raw : find(-1, "Field");
    return raw != null ? raw : find(-1, "Allocate");
  }

  /** Parses its annotations on first use, which loads the classes that they name. */
  public MethodInfo info() {
    MethodInfo known = info;
    if (known == null) {
      known = MethodInfo.parse(this, findOperation());
      info = known;
    }
    return known;
  }

  /** Returns the annotations of a parameter, or of the method if the index is -1. */
  public OperandInfo operand(int index) {
    return info().operands().get(index + 1);
  }

  // Searches ask the following of every method of a class, so they do without info().

  /** Returns whether it is abstract, with {@code @Call}, {@code @Field} or {@code @Allocate}. */
  public boolean isNative() {
    return isAbstract() && findOperation() != null;
  }

  /** Returns whether it reads or writes a field where that lies. */
  public boolean isField() {
    return isAbstract() && find(-1, "Field") != null;
  }

  public String cppName() {
    RawAnnotation operation = findOperation();
    String name = operation == null ? "" : operation.text("name");
    return name.isEmpty() ? name() : name;
  }

  public boolean isImplicit() {
    return find(-1, "Implicit") != null;
  }

  /** Returns whether it is native or a callback, and has a role. */
  public boolean is(Special.Kind role) {
    RawAnnotation special = find(-1, "Special");
    return (isNative() || callback() != null)
        && (special == null
            ? Format.implies(this, role)
            : special.text("value").equals(role.name()));
  }

  /** Returns whether its first parameter is taken by value or by reference to const. */
  public boolean takesConst() {
    RawAnnotation as = find(0, "As");
    CppType type = CppType.parse(as == null ? "" : as.text("value"));
    return type.isBase() || (type.isReference() && type.isTargetConst());
  }

  /** Returns its {@code @Upcall}, or null. */
  public MethodInfo.Callback callback() {
    RawAnnotation raw = find(-1, "Upcall");
    return raw == null
        ? null
        : new MethodInfo.Callback(
            raw.integers("value", 0),
            raw.type("of"),
            raw.text("result").equals("COPIED"),
            raw.text("result").equals("STORED"),
            raw.flag("keeps"));
  }

  /** Returns the type of a parameter, or of the result if the index is negative. */
  public JavaType type(int parameter) {
    Optional<SignatureAttribute> generic = model.findAttribute(Attributes.signature());
    if (generic.isPresent()) {
      MethodSignature signature = generic.get().asMethodSignature();
      return JavaType.of(
          parameter < 0 ? signature.result() : signature.arguments().get(parameter), loader());
    }
    MethodTypeDesc descriptor = descriptor();
    ClassDesc type = parameter < 0 ? descriptor.returnType() : descriptor.parameterType(parameter);
    return JavaType.of(JavaType.load(type, loader()));
  }

  /** Names a parameter, or the result if the index is negative, for messages. */
  public String describe(int parameter) {
    if (parameter < 0) {
      return "the result of " + this;
    }
    String name = parameterName(parameter);
    return "argument " + (name == null ? parameter + 1 : "'" + name + "'") + " of " + this;
  }

  /** Returns a parameter's name, or null if the class file has none. */
  public String parameterName(int parameter) {
    Optional<MethodParametersAttribute> names = model.findAttribute(Attributes.methodParameters());
    if (names.isEmpty() || names.get().parameters().get(parameter).name().isEmpty()) {
      return null;
    }
    return names.get().parameters().get(parameter).name().get().stringValue();
  }

  public MethodType methodType() {
    return MethodType.fromMethodDescriptorString(descriptor().descriptorString(), loader());
  }

  /** Returns a handle that calls it, with every type erased to {@code Object}. */
  public MethodHandle genericHandle() {
    MethodType type = methodType();
    try {
      MethodHandle handle = MethodHandles.publicLookup().findVirtual(owner.type, name(), type);
      return handle.asType(handle.type().generic());
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("cannot call " + this, failure);
    }
  }

  private ClassLoader loader() {
    return owner.type.getClassLoader();
  }

  @Override
  public String toString() {
    String type = owner.type.getName();
    int internal = type.indexOf("$Statics$");
    return (internal < 0 ? type : type.substring(0, internal)).replace('$', '.') + "." + name();
  }
}
