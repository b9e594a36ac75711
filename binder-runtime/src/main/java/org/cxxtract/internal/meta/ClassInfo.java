package org.cxxtract.internal.meta;

/**
 * What {@code @NativeClass} says of a class, but for the classes that it names: {@link Declaration}
 * loads those only when asked.
 */
public record ClassInfo(
    String name,
    long size,
    long alignment,
    boolean isPlain,
    boolean isVector,
    String destroy,
    String free,
    String typeInfo,
    String mangled) {
  /** A direct base, at an offset unless there is a stub to find it. */
  public record Base(Class<?> type, long offset, String upcast) {}

  static ClassInfo parse(Declaration declaration, RawAnnotation raw) {
    String name = raw.text("name");
    long size = raw.number("size", 0);
    return new ClassInfo(
        name.isEmpty() ? declaration.type.getSimpleName() : name,
        size,
        raw.number("align", 0),
        raw.flag("plain"),
        raw.flag("vector") || Format.impliesVector(declaration, name, size),
        raw.text("destroy"),
        raw.text("free"),
        raw.text("typeInfo"),
        raw.text("mangled"));
  }
}
