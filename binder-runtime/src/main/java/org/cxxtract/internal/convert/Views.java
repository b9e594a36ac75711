package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.view.Span;

/** What the converters of {@code Ref} and {@code CppArray} share, whatever the element. */
public final class Views {
  private Views() {}

  /** Returns the array that a reference to an array stands for, and any other type as it is. */
  public static CppType decay(CppType cpp) {
    return cpp.isReference() && cpp.target().kind() == CppType.Kind.ARRAY ? cpp.target() : cpp;
  }

  public static long minLength(CppType cpp) {
    return cpp.isReference() ? 1 : cpp.length();
  }

  public static long count(long knownLength) {
    return knownLength < 0 ? Long.MAX_VALUE : knownLength;
  }

  /** Returns native memory that can be passed as it is. */
  public static Span pass(Span span, CppType cpp, Use use) {
    if (span.readOnly && !cpp.isTargetConst()) {
      throw use.refuse("is const, and C++ may change it");
    }
    return span;
  }

  public static Span lift(long slot, long length, CppType cpp, Use use, boolean isRef) {
    Span span = Span.of(slot, length < 0 ? minLength(cpp) : length, cpp.isTargetConst());
    if (span == null) {
      return null;
    }
    span.isPointer = isRef;
    if (use.owned() && use.place() == Use.Place.RESULT) {
      Ownership.own(span, use.free() != null ? use.free() : use.library()::free);
    }
    return span;
  }

  public static long size(CppType cpp, long elementSize) {
    return cpp.kind() == CppType.Kind.ARRAY ? cpp.length() * elementSize : Pointers.SIZE;
  }

  public static Object load(Converter converter, CppType cpp, long address, Handle owner, long length) {
    if (cpp.kind() != CppType.Kind.ARRAY) {
      return Pointers.load(converter, address, owner, length);
    }
    long capacity = count(cpp.length());
    Span span =
        Span.of(address, length < 0 ? cpp.length() : Math.min(length, capacity), cpp.isConst());
    Borrowing.lendPart(owner, span);
    return converter.finish(span);
  }

  public static void checkAssignable(long length, CppType cpp, Use use) {
    if (length != cpp.length() || length < 0) {
      throw use.refuse("must have as many elements as the array, " + cpp.length());
    }
  }
}
