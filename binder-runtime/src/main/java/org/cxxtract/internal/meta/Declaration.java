package org.cxxtract.internal.meta;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.CppCloseable;
import org.cxxtract.CppObject;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.platform.PlatformName;

/** A class or interface as its class file has it. Reflection would make a proxy per annotation. */
public final class Declaration {
  private static final ClassValue<Declaration> ALL =
      new ClassValue<>() {
        @Override
        protected Declaration computeValue(Class<?> type) {
          return new Declaration(type);
        }
      };

  /** A class of the JDK would hold its {@link ClassValue}, and so this runtime, for good. */
  private static final Map<Class<?>, Declaration> OF_JDK = new ConcurrentHashMap<>();

  public final Class<?> type;
  private final ClassModel model;

  /** The class that has its annotations for this platform: itself, or one of its variants. */
  private final ClassModel metadata;

  /** The platforms that have it, if this one does not; and else null. */
  final List<String> elsewhere;

  private volatile List<Member> members;

  /** {@code @NativeEnum}. The scalar is null if its type is none. */
  public record NativeEnum(String name, Scalar scalar) {}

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
    elsewhere = elsewhere(model);
    metadata = chooseVariant();
  }

  /** Returns the platforms in an element's {@code @OnlyOn} if this is not one, and else null. */
  static List<String> elsewhere(AttributedElement element) {
    RawAnnotation only = RawAnnotation.find(element, "OnlyOn", null);
    return only == null || only.texts("value").contains(PlatformName.CURRENT)
        ? null
        : only.texts("value");
  }

  private ClassModel chooseVariant() {
    RawAnnotation variants = RawAnnotation.find(model, "Variants", type.getClassLoader());
    for (Class<?> variant : variants == null ? List.<Class<?>>of() : variants.types("value")) {
      Declaration declaration = new Declaration(variant);
      if (declaration.elsewhere == null) {
        return declaration.model;
      }
    }
    return model;
  }

  /** Throws, with a name for what was wanted, if only other platforms have it. */
  public void checkPresent(String what) {
    if (elsewhere != null) {
      throw PlatformName.lacks(what, elsewhere);
    }
  }

  public static Declaration of(Class<?> type) {
    if (type.getClassLoader() != null) {
      return ALL.get(type);
    }
    if (!OF_JDK.containsKey(type)) {
      OF_JDK.putIfAbsent(type, new Declaration(type));
    }
    return OF_JDK.get(type);
  }

  /** Returns the annotation with a simple name, or null. */
  RawAnnotation find(String name) {
    return RawAnnotation.find(metadata, name, type.getClassLoader());
  }

  private RawAnnotation findBinding() {
    RawAnnotation raw = find("NativeClass");
    raw = raw != null ? raw : find("NativeScope");
    return raw != null ? raw : find("NativeEnum");
  }

  private Class<?> named(String annotation, String element) {
    RawAnnotation raw = find(annotation);
    return raw == null ? null : raw.type(element);
  }

  private List<Class<?>> listed(String annotation, String element) {
    RawAnnotation raw = find(annotation);
    return raw == null || elsewhere != null ? List.of() : raw.types(element);
  }

  /** Returns whether it is a class, a scope or an enum of some library. */
  public boolean isBound() {
    return findBinding() != null;
  }

  public boolean isClass() {
    return find("NativeClass") != null;
  }

  public boolean isScope() {
    return find("NativeScope") != null;
  }

  /** Returns the interface that has the {@code @Library} that it belongs to, or null. */
  public Declaration library() {
    if (isBound()) {
      Declaration library = of(findBinding().type("library"));
      if (library.find("Library") == null) {
        throw new LinkageError(
            library.type.getName() + " is named as a library, but has no @Library");
      }
      return library;
    }
    if (find("Library") != null) {
      return this;
    }
    Class<?> other = convertsTo() != null ? convertsTo() : membersOf();
    return other == null ? null : of(other).library();
  }

  /** Returns the name in its {@code @Library}. Throws if that is of an unknown format. */
  public String libraryName() {
    Format.check(find("Library"));
    return find("Library").text("value");
  }

  public String fingerprint() {
    return find("Library").text("fingerprint");
  }

  /** Returns its {@code @NativeClass}, which it must have. */
  public ClassInfo classInfo() {
    if (!isClass()) {
      throw new IllegalArgumentException(
          type.getName() + " is not a bound class: it has no @NativeClass");
    }
    checkPresent(type.getName());
    return ClassInfo.parse(this, find("NativeClass"));
  }

  /** Returns its {@code @NativeEnum}, or null. */
  public NativeEnum enumInfo() {
    RawAnnotation raw = find("NativeEnum");
    return raw == null
        ? null
        : new NativeEnum(
            raw.text("name"),
            raw.text("type").isEmpty() ? Scalar.INT32 : Scalar.named(raw.text("type")));
  }

  String file() {
    return isBound() ? findBinding().text("file") : "";
  }

  public List<ClassInfo.Base> bases() {
    List<ClassInfo.Base> bases = new ArrayList<>();
    for (RawAnnotation base : find("NativeClass").nested("bases")) {
      bases.add(
          new ClassInfo.Base(base.type("type"), base.number("offset", 0), base.text("upcast")));
    }
    return bases;
  }

  // Each of these is null or empty if its annotation is absent.

  public List<Class<?>> derived() {
    return listed("NativeClass", "derived");
  }

  public List<Class<?>> madeBy() {
    return listed("NativeClass", "madeBy");
  }

  public Class<?> statics() {
    return named("NativeClass", "statics");
  }

  public Class<?> sharedBy() {
    return named("NativeClass", "sharedBy");
  }

  public Class<?> convertsTo() {
    return named("ConvertsTo", "value");
  }

  public Class<?> membersOf() {
    return named("MembersOf", "value");
  }

  public List<Class<?>> exceptionClasses() {
    return listed("ExceptionClasses", "value");
  }

  /** Lists its {@code @Contents}, or those of the interface that its {@code @Library} names. */
  public List<Class<?>> contents() {
    Class<?> holder = named("Library", "contents");
    return (holder == null ? this : of(holder)).listed("Contents", "value");
  }

  /** Returns how many virtual methods the C++ half of a {@code Subclass} numbers. */
  public int virtuals() {
    return find("Virtuals").integer("value", 0);
  }

  /** Lists the instance methods that it declares. */
  public List<Member> members() {
    List<Member> known = members;
    if (known == null) {
      known = new ArrayList<>();
      Map<String, MethodModel> variants = new HashMap<>();
      for (MethodModel method : metadata == model ? List.<MethodModel>of() : metadata.methods()) {
        variants.put(keyOf(method), method);
      }
      for (MethodModel method : model.methods()) {
        if ((method.flags().flagsMask() & (ClassFile.ACC_STATIC | ClassFile.ACC_PRIVATE)) == 0) {
          MethodModel variant = variants.isEmpty() ? null : variants.get(keyOf(method));
          known.add(new Member(this, method, variant == null ? method : variant));
        }
      }
      members = known;
    }
    return known;
  }

  private static String keyOf(MethodModel method) {
    return method.methodName().stringValue() + method.methodType().stringValue();
  }

  /**
   * Lists its instance methods and those that it inherits from bindings, the most derived first.
   */
  public List<Member> allMembers() {
    LinkedHashSet<Declaration> supersFirst = new LinkedHashSet<>();
    collect(supersFirst);
    List<Member> all = new ArrayList<>();
    for (Declaration declaration : supersFirst.reversed()) {
      all.addAll(declaration.members());
    }
    return all;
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
