package org.cxxtract.internal.meta;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.classfile.ClassReader;

/** A class or a method as its class file has it. Its attributes are read when they are wanted. */
final class RawElement {
  // The targets of a method's type annotations.
  private static final int TYPE_PARAMETER = 0x01;
  private static final int RESULT = 0x14;
  private static final int RECEIVER = 0x15;
  private static final int PARAMETER = 0x16;

  final int flags;

  /** Null for a class, as is the descriptor. */
  final String name;

  final String descriptor;
  final List<RawElement> methods;
  private final ClassReader attributes;
  private final ClassLoader loader;

  private volatile List<RawAnnotation> annotations;

  /** Empty if no parameter has any. */
  private volatile List<List<RawAnnotation>> parameterAnnotations;

  /** Reads a class. Its annotations will load the classes that they name with the loader. */
  RawElement(byte[] classFile, ClassLoader loader) {
    this.loader = loader;
    ClassReader reader = new ClassReader(classFile);
    flags = reader.u2();
    name = null;
    descriptor = null;
    reader.skip(4); // itself and its superclass
    reader.skip(2 * reader.u2()); // its interfaces
    readMembers(reader); // its fields
    methods = readMembers(reader);
    attributes = reader;
  }

  private RawElement(ClassReader reader, ClassLoader loader) {
    this.loader = loader;
    flags = reader.u2();
    name = reader.text();
    descriptor = reader.text();
    methods = List.of();
    attributes = reader.copy();
    for (int left = reader.u2(); left > 0; left--) {
      reader.skip(2);
      reader.skip(reader.u4());
    }
  }

  private List<RawElement> readMembers(ClassReader reader) {
    List<RawElement> members = new ArrayList<>();
    for (int left = reader.u2(); left > 0; left--) {
      members.add(new RawElement(reader, loader));
    }
    return members;
  }

  /** Returns a reader of an attribute's contents, or null. */
  private ClassReader attribute(String wanted) {
    ClassReader reader = attributes.copy();
    for (int left = reader.u2(); left > 0; left--) {
      boolean isWanted = reader.text().equals(wanted);
      int length = reader.u4();
      if (isWanted) {
        return reader;
      }
      reader.skip(length);
    }
    return null;
  }

  /** Returns its metadata annotation with a simple name, or null. */
  RawAnnotation find(String simpleName) {
    if (annotations == null) {
      ClassReader reader = attribute("RuntimeVisibleAnnotations");
      annotations = reader == null ? List.of() : RawAnnotation.readAll(reader, loader);
    }
    return RawAnnotation.find(annotations, simpleName);
  }

  /** The same for a parameter. */
  RawAnnotation find(int parameter, String simpleName) {
    List<List<RawAnnotation>> known = parameterAnnotations;
    if (known == null) {
      known = new ArrayList<>();
      ClassReader reader = attribute("RuntimeVisibleParameterAnnotations");
      for (int left = reader == null ? 0 : reader.u1(); left > 0; left--) {
        known.add(RawAnnotation.readAll(reader, loader));
      }
      parameterAnnotations = known;
    }
    return parameter < known.size() ? RawAnnotation.find(known.get(parameter), simpleName) : null;
  }

  /**
   * Returns whether the whole type of a parameter, or of the result if the index is negative, has
   * an annotation with one of some descriptors.
   */
  boolean hasTypeAnnotation(int parameter, List<String> descriptors) {
    ClassReader reader = attribute("RuntimeVisibleTypeAnnotations");
    for (int left = reader == null ? 0 : reader.u2(); left > 0; left--) {
      int target = reader.u1();
      int index =
          switch (target) {
            case RESULT, RECEIVER -> -1;
            case PARAMETER, TYPE_PARAMETER -> reader.u1();
            default -> reader.u2();
          };
      int depth = reader.u1();
      reader.skip(2 * depth);
      String type = new RawAnnotation(reader, loader).descriptor;
      boolean isOnIt = parameter < 0 ? target == RESULT : target == PARAMETER && index == parameter;
      if (isOnIt && depth == 0 && descriptors.contains(type)) {
        return true;
      }
    }
    return false;
  }

  /** Returns its generic signature, or null if it has only a descriptor. */
  String genericSignature() {
    ClassReader reader = attribute("Signature");
    return reader == null ? null : reader.text();
  }

  /** Returns a parameter's name, or null if the class file has none. */
  String parameterName(int parameter) {
    ClassReader reader = attribute("MethodParameters");
    if (reader == null || parameter >= reader.u1()) {
      return null;
    }
    reader.skip(4 * parameter);
    return reader.text();
  }
}
