package org.cxxtract.internal.meta;

import java.lang.classfile.AnnotationValue;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cxxtract.internal.classfile.ClassReader;

/** One annotation as the class file has it, which leaves out elements at their default. */
final class RawAnnotation {
  private static final String PREFIX = "Lorg/cxxtract/metadata/";

  final String descriptor;
  private final Map<String, Object> elements = new HashMap<>();
  private final ClassLoader loader;

  RawAnnotation(ClassReader reader, ClassLoader loader) {
    this.loader = loader;
    descriptor = reader.text();
    for (int left = reader.u2(); left > 0; left--) {
      elements.put(reader.text(), readValue(reader));
    }
  }

  /** Reads a count, and that many annotations. */
  static List<RawAnnotation> readAll(ClassReader reader, ClassLoader loader) {
    List<RawAnnotation> annotations = new ArrayList<>();
    for (int left = reader.u2(); left > 0; left--) {
      annotations.add(new RawAnnotation(reader, loader));
    }
    return annotations;
  }

  private Object readValue(ClassReader reader) {
    return switch (reader.u1()) {
      case AnnotationValue.TAG_STRING -> reader.text();
      case AnnotationValue.TAG_ENUM -> {
        reader.skip(2); // its class
        yield reader.text();
      }
      case AnnotationValue.TAG_CLASS -> ClassDesc.ofDescriptor(reader.text());
      case AnnotationValue.TAG_ANNOTATION -> new RawAnnotation(reader, loader);
      case AnnotationValue.TAG_ARRAY -> {
        List<Object> values = new ArrayList<>();
        for (int left = reader.u2(); left > 0; left--) {
          values.add(readValue(reader));
        }
        yield values;
      }
      case AnnotationValue.TAG_BOOLEAN -> reader.intConstant() != 0;
      case AnnotationValue.TAG_LONG -> reader.longConstant();
      case AnnotationValue.TAG_DOUBLE -> Double.longBitsToDouble(reader.longConstant());
      case AnnotationValue.TAG_FLOAT -> Float.intBitsToFloat(reader.intConstant());
      default -> reader.intConstant();
    };
  }

  /** Returns the metadata annotation with a simple name, or null. */
  static RawAnnotation find(List<RawAnnotation> annotations, String name) {
    for (RawAnnotation annotation : annotations) {
      String type = annotation.descriptor;
      if (type.length() == PREFIX.length() + name.length() + 1
          && type.startsWith(name, PREFIX.length())
          && type.startsWith(PREFIX)) {
        return annotation;
      }
    }
    return null;
  }

  private List<?> values(String name) {
    return elements.get(name) instanceof List<?> values ? values : List.of();
  }

  /** Returns a string or the name of an enum constant; by default, the empty string. */
  String text(String name) {
    return elements.get(name) instanceof String text ? text : "";
  }

  boolean flag(String name) {
    return elements.get(name) instanceof Boolean flag && flag;
  }

  long number(String name, long byDefault) {
    return elements.get(name) instanceof Number number ? number.longValue() : byDefault;
  }

  /** Returns an index or a small count. */
  int integer(String name, int byDefault) {
    return (int) number(name, byDefault);
  }

  List<Integer> integers(String name, int byDefault) {
    return elements.containsKey(name) ? listOf(name, Integer.class) : List.of(byDefault);
  }

  List<String> texts(String name) {
    return listOf(name, String.class);
  }

  List<RawAnnotation> nested(String name) {
    return listOf(name, RawAnnotation.class);
  }

  private <T> List<T> listOf(String name, Class<T> type) {
    List<T> list = new ArrayList<>();
    for (Object value : values(name)) {
      list.add(type.cast(value));
    }
    return list;
  }

  /** Returns a class, or null for none. */
  Class<?> type(String name) {
    Class<?> type =
        elements.get(name) instanceof ClassDesc named ? JavaType.load(named, loader) : null;
    return type == void.class ? null : type;
  }

  List<Class<?>> types(String name) {
    List<Class<?>> types = new ArrayList<>();
    for (Object value : values(name)) {
      types.add(JavaType.load((ClassDesc) value, loader));
    }
    return types;
  }
}
