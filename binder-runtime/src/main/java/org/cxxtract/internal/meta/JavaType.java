package org.cxxtract.internal.meta;

import java.lang.classfile.Signature;
import java.lang.constant.ClassDesc;

/**
 * A Java type with what it holds.
 *
 * @param element an array's component, or a generic type's first argument, or null
 */
public record JavaType(Class<?> raw, JavaType element) {
  public static JavaType of(Class<?> raw) {
    return new JavaType(raw, raw.isArray() ? of(raw.componentType()) : null);
  }

  static JavaType of(Signature signature, ClassLoader loader) {
    if (signature instanceof Signature.ClassTypeSig type) {
      JavaType argument = null;
      if (!type.typeArgs().isEmpty()
          && type.typeArgs().getFirst() instanceof Signature.TypeArg.Bounded bounded) {
        argument = of(bounded.boundType(), loader);
      }
      return new JavaType(load(type.classDesc(), loader), argument);
    }
    if (signature instanceof Signature.ArrayTypeSig array) {
      JavaType component = of(array.componentSignature(), loader);
      return new JavaType(component.raw.arrayType(), component);
    }
    if (signature instanceof Signature.BaseTypeSig) {
      return of(load(ClassDesc.ofDescriptor(signature.signatureString()), loader));
    }
    return of(Object.class);
  }

  /** Loads a class without initialising it. */
  static Class<?> load(ClassDesc type, ClassLoader loader) {
    if (type.isPrimitive()) {
      return Class.forPrimitiveName(type.displayName());
    }
    if (type.isArray()) {
      return load(type.componentType(), loader).arrayType();
    }
    String descriptor = type.descriptorString();
    String name = descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException missing) {
      throw new LinkageError("the binding mentions " + name + ", which is missing", missing);
    }
  }
}
