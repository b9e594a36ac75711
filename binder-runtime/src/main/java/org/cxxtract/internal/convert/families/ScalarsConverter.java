package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.ScalarMirror;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.ViewConverter;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.view.Scalars;
import org.cxxtract.internal.view.Span;

/** The primitive forms of {@code Ref} and {@code CppArray}. */
record ScalarsConverter(
    Use use, Primitive primitive, Scalar pointee, CppType cpp, boolean isPointer)
    implements ViewConverter {

  @Override
  public Set<Trait> traits() {
    return cpp.isTargetConst()
        ? Set.of(Trait.GUARDED, Trait.SCRATCH)
        : Set.of(Trait.GUARDED, Trait.SCRATCH, Trait.UPDATES);
  }

  @Override
  public boolean sharesCopyWith(Converter other) {
    return other instanceof ScalarsConverter that && that.cpp.isReference() == cpp.isReference();
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, !cpp.isReference())) {
      return null;
    }
    if (!(value instanceof Scalars<?, ?, ?> scalars)) {
      throw use.refuse("must come from Ref's own factories, or from a binding");
    }
    use.checkLength(scalars.knownLength(), minLength());
    if (scalars.span == null) {
      return use.retained() ? ScalarMirror.hold(scalars, copied(scalars), pointee) : scalars;
    }
    if (scalars.element.size != pointee.size) {
      throw use.refuse("points at " + scalars.element + ", and C++ expects " + pointee);
    }
    return pass(scalars.span);
  }

  private int copied(Scalars<?, ?, ?> scalars) {
    return cpp.isReference() ? 1 : (int) scalars.knownLength();
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    if (!(held instanceof Scalars<?, ?, ?> scalars)) {
      return addressOf(held);
    }
    int count = copied(scalars);
    long address = scratch.allocate(ScalarMirror.footprint(count, pointee));
    ScalarMirror.copyOut(primitive, scalars.array, scalars.from, count, pointee, address);
    return address;
  }

  @Override
  public long count(Object value, Object held, long slot) {
    return countOf(value instanceof Scalars<?, ?, ?> scalars ? scalars.knownLength() : -1);
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    if (held instanceof Scalars<?, ?, ?> java) {
      ScalarMirror.copyChangesIn(primitive, java.array, java.from, copied(java), pointee, slot);
    }
    return null;
  }

  @Override
  public Object finish(Object lifted) {
    return lifted == null ? null : Scalars.over(primitive, (Span) lifted, pointee);
  }

  @Override
  public long elementSize() {
    return pointee.size;
  }

  @Override
  public void storeArray(long address, Object value, Handle owner) {
    Scalars<?, ?, ?> source = (Scalars<?, ?, ?>) value;
    checkAssignable(source.knownLength());
    primitive.copyOut(source.toArray(), 0, (int) cpp.length(), pointee, address);
  }
}
