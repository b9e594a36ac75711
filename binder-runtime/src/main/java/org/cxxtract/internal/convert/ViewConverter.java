package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.OperandInfo;
import org.cxxtract.internal.view.Span;

/** What the converters of {@code Ref} and {@code CppArray} share, whatever the element. */
public interface ViewConverter extends PointerConverter {
  CppType cpp();

  long elementSize();

  /** Returns whether a result of unknown length may be indexed on trust, as a C pointer may. */
  boolean isPointer();

  /** Writes the elements of a value that is not null to an array in memory. */
  void storeArray(long address, Object value, Handle owner);

  default long minLength() {
    return cpp().isReference() ? 1 : cpp().length();
  }

  default long countOf(long knownLength) {
    return knownLength < 0 ? Long.MAX_VALUE : knownLength;
  }

  /** Returns native memory that can be passed as it is. */
  default Span pass(Span span) {
    if (span.readOnly && !cpp().isTargetConst()) {
      throw use().refuse("is const, and C++ may change it");
    }
    return span;
  }

  default void checkAssignable(long length) {
    if (length != cpp().length() || length < 0) {
      throw use().refuse("must have as many elements as the array, " + cpp().length());
    }
  }

  @Override
  default Object lift(long slot, long buffer, long length) {
    Span span = Span.of(slot, length < 0 ? minLength() : length, cpp().isTargetConst());
    if (span == null) {
      return null;
    }
    span.noteGeneration$();
    span.isPointer = isPointer();
    if (length <= OperandInfo.Bound.UNTIL_NULL && cpp().target().kind() == CppType.Kind.POINTER) {
      span.endAtNull(OperandInfo.Bound.UNTIL_NULL - length);
    }
    if (use().owned() && use().place() == Use.Place.RESULT) {
      Ownership.own(span, use().destructor());
    }
    return span;
  }

  @Override
  default long size() {
    return cpp().kind() == CppType.Kind.ARRAY ? cpp().length() * elementSize() : POINTER_SIZE;
  }

  @Override
  default Object load(long address, Handle owner, long length) {
    CppType cpp = cpp();
    if (cpp.kind() != CppType.Kind.ARRAY) {
      return PointerConverter.super.load(address, owner, length);
    }
    Span span =
        Span.of(address, TrailingArrays.lengthOf(cpp.length(), length, owner), cpp.isConst());
    Borrowing.lendPart(owner, span);
    return finish(span);
  }

  @Override
  default void store(long address, Object value, Handle owner) {
    if (cpp().kind() != CppType.Kind.ARRAY) {
      PointerConverter.super.store(address, value, owner);
    } else if (!use().isNull(value, false)) {
      storeArray(address, value, owner);
    }
  }
}
