package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.view.Span;

/** Untyped pointers and buffers, as a {@code MemorySegment}. */
record SegmentConverter(Use use, long elementSize, boolean isConst, long minLength)
    implements PointerConverter {
  static SegmentConverter of(CppType cpp, Use use) {
    long elementSize = 1;
    if (!cpp.isBase() && cpp.target().kind() == CppType.Kind.POINTER) {
      elementSize = POINTER_SIZE;
    } else if (Scalar.named(cpp.base()) != null) {
      elementSize = Scalar.named(cpp.base()).size;
    }
    return new SegmentConverter(use, elementSize, cpp.isTargetConst(), cpp.length());
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.SEGMENT);
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, true)) {
      return null;
    }
    MemorySegment segment = (MemorySegment) value;
    if (!segment.isNative()) {
      throw use.refuse("is on the Java heap, where it has no fixed address: use an Arena");
    }
    if (segment.isReadOnly() && !isConst) {
      throw use.refuse("is read-only, and C++ may write to it");
    }
    if (!segment.scope().isAlive()) {
      throw new IllegalStateException(use.label() + " is a segment that has been closed");
    }
    use.isNull(segment.address() == 0 ? null : segment, true);
    use.checkLength(count(value, null, 0), minLength);
    return use.retained() ? SegmentScopes.watch(segment, use.label()) : segment;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held instanceof MemorySegment segment ? segment.address() : addressOf(held);
  }

  /** A pointer from C++ comes with a size of 0, which says that its size is not known. */
  @Override
  public long count(Object value, Object held, long slot) {
    long size = value == null ? 0 : ((MemorySegment) value).byteSize();
    return size == 0 ? Long.MAX_VALUE : size / elementSize;
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    Span span = Span.of(slot, length < 0 ? minLength : length, isConst);
    if (span != null && use.owned()) {
      span.noteGeneration$();
      Ownership.own(span, use.destructor());
    }
    return span;
  }

  @Override
  public Object finish(Object lifted) {
    return lifted instanceof Span span
        ? SegmentScopes.segment(span, Math.max(0, span.length) * elementSize)
        : null;
  }
}
