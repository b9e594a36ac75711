package org.cxxtract.internal.meta;

import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.attribute.RuntimeVisibleAnnotationsAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One metadata annotation as the class file has it, which leaves out elements at their default. */
final class RawAnnotation {
  private static final String PREFIX = "Lorg/cxxtract/metadata/";

  private final Annotation annotation;
  private final ClassLoader loader;

  private RawAnnotation(Annotation annotation, ClassLoader loader) {
    this.annotation = annotation;
    this.loader = loader;
  }

  /** Returns an element's annotation with a simple name, or null. */
  static RawAnnotation find(AttributedElement element, String name, ClassLoader loader) {
    Optional<RuntimeVisibleAnnotationsAttribute> attribute =
        element.findAttribute(Attributes.runtimeVisibleAnnotations());
    return attribute.isEmpty() ? null : find(attribute.get().annotations(), name, loader);
  }

  static RawAnnotation find(List<Annotation> annotations, String name, ClassLoader loader) {
    for (Annotation annotation : annotations) {
      String type = annotation.className().stringValue();
      if (type.length() == PREFIX.length() + name.length() + 1
          && type.startsWith(name, PREFIX.length())
          && type.startsWith(PREFIX)) {
        return new RawAnnotation(annotation, loader);
      }
    }
    return null;
  }

  private AnnotationValue value(String name) {
    for (AnnotationElement element : annotation.elements()) {
      if (element.name().equalsString(name)) {
        return element.value();
      }
    }
    return null;
  }

  private List<AnnotationValue> values(String name) {
    return value(name) instanceof AnnotationValue.OfArray array ? array.values() : List.of();
  }

  /** Returns a string or the name of an enum constant; by default, the empty string. */
  String text(String name) {
    AnnotationValue value = value(name);
    if (value instanceof AnnotationValue.OfEnum constant) {
      return constant.constantName().stringValue();
    }
    return value instanceof AnnotationValue.OfString string ? string.stringValue() : "";
  }

  boolean flag(String name) {
    return value(name) instanceof AnnotationValue.OfBoolean flag && flag.booleanValue();
  }

  long number(String name, long byDefault) {
    return value(name) instanceof AnnotationValue.OfConstant constant
        ? ((Number) constant.resolvedValue()).longValue()
        : byDefault;
  }

  /** Returns an index or a small count. */
  int integer(String name, int byDefault) {
    return (int) number(name, byDefault);
  }

  List<Integer> integers(String name, int byDefault) {
    List<Integer> numbers = new ArrayList<>();
    for (AnnotationValue value : values(name)) {
      numbers.add(((AnnotationValue.OfInt) value).intValue());
    }
    return value(name) == null ? List.of(byDefault) : numbers;
  }

  List<String> texts(String name) {
    List<String> texts = new ArrayList<>();
    for (AnnotationValue value : values(name)) {
      texts.add(((AnnotationValue.OfString) value).stringValue());
    }
    return texts;
  }

  /** Returns a class, or null for none. */
  Class<?> type(String name) {
    Class<?> type = value(name) instanceof AnnotationValue.OfClass named ? load(named) : null;
    return type == void.class ? null : type;
  }

  List<Class<?>> types(String name) {
    List<Class<?>> types = new ArrayList<>();
    for (AnnotationValue value : values(name)) {
      types.add(load((AnnotationValue.OfClass) value));
    }
    return types;
  }

  List<RawAnnotation> nested(String name) {
    List<RawAnnotation> nested = new ArrayList<>();
    for (AnnotationValue value : values(name)) {
      nested.add(new RawAnnotation(((AnnotationValue.OfAnnotation) value).annotation(), loader));
    }
    return nested;
  }

  private Class<?> load(AnnotationValue.OfClass named) {
    return JavaType.load(named.classSymbol(), loader);
  }
}
