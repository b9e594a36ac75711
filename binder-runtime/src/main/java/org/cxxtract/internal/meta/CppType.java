package org.cxxtract.internal.meta;

/**
 * A C++ type as {@code @As} spells it.
 *
 * @param base the name at its core
 * @param target what a pointer or reference points at, or an array holds; null for a base
 * @param length of an array, or -1
 */
public record CppType(Kind kind, String base, CppType target, boolean isConst, long length) {
  /** The outermost part of a type. */
  public enum Kind {
    BASE,
    POINTER,
    REFERENCE,
    RVALUE,
    ARRAY
  }

  public static CppType parse(String spelling) {
    String text = spelling.strip();
    int last = text.length() - 1;
    if (text.endsWith("&&")) {
      return around(Kind.RVALUE, text.substring(0, last - 1), -1);
    }
    if (text.endsWith("&") || text.endsWith("*")) {
      return around(
          text.endsWith("&") ? Kind.REFERENCE : Kind.POINTER, text.substring(0, last), -1);
    }
    if (text.endsWith("]") && text.contains("[")) {
      int open = text.lastIndexOf('[');
      long length = open + 1 == last ? -1 : Long.parseLong(text, open + 1, last, 10);
      return around(Kind.ARRAY, text.substring(0, open), length);
    }
    if (text.endsWith(" const") || text.endsWith("*const")) {
      CppType type = parse(text.substring(0, text.length() - "const".length()));
      return new CppType(type.kind, type.base, type.target, true, type.length);
    }
    boolean isConst = text.startsWith("const ");
    String base = isConst ? text.substring("const ".length()).strip() : text;
    return new CppType(Kind.BASE, base, null, isConst, -1);
  }

  private static CppType around(Kind kind, String inner, long length) {
    CppType target = parse(inner);
    return new CppType(kind, target.base, target, kind == Kind.ARRAY && target.isConst, length);
  }

  public boolean isBase() {
    return kind == Kind.BASE;
  }

  public boolean isReference() {
    return kind == Kind.REFERENCE || kind == Kind.RVALUE;
  }

  /** Returns whether the object that it names or points at is const. */
  public boolean isTargetConst() {
    return isBase() ? isConst : target.isConst;
  }

  /** Returns the array that a reference to an array stands for, and any other type as it is. */
  public CppType decayed() {
    return isReference() && target.kind == Kind.ARRAY ? target : this;
  }
}
