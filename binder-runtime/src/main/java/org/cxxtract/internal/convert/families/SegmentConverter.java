package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.convert.HeapCopy;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.view.Span;

/**
 * Untyped pointers and buffers, as a {@code MemorySegment}. One on the Java heap is copied. Where
 * the parameter is an {@code Object}, so is an array or a buffer.
 *
 * @param isField whether it is a field or a variable, which keeps what it is given
 */
public record SegmentConverter(
    Use use, long elementSize, boolean isConst, long minLength, boolean isField)
    implements PointerConverter {
  static SegmentConverter of(CppType cpp, Use use) {
    long elementSize = 1;
    if (!cpp.isBase() && cpp.target().kind() == CppType.Kind.POINTER) {
      elementSize = POINTER_SIZE;
    } else if (Scalar.named(cpp.base()) != null) {
      elementSize = Scalar.named(cpp.base()).size;
    }
    return new SegmentConverter(
        use, elementSize, cpp.isTargetConst(), cpp.length(), use.place() == Use.Place.MEMORY);
  }

  /** A pointer that comes back through a {@code Ref} could lead into a copy that has gone. */
  SegmentConverter asElement() {
    return new SegmentConverter(use, elementSize, isConst, minLength, false);
  }

  /** Returns what an argument stands for, or the argument itself if that is no segment. */
  public static Object segmentOf(Object value) {
    if (value == null || value instanceof MemorySegment) {
      return value;
    }
    if (value instanceof Buffer buffer) {
      return MemorySegment.ofBuffer(buffer);
    }
    Class<?> element = value.getClass().componentType();
    return element != null && element.isPrimitive() && element != boolean.class
        ? Primitive.of(element).segment(value)
        : value;
  }

  public static boolean isOnHeap(Object segment) {
    return segment instanceof MemorySegment memory && !memory.isNative();
  }

  /** Returns the segment whose arena must stay open during the call. */
  public static MemorySegment nativeSegmentOf(Object value) {
    return segmentOf(value) instanceof MemorySegment segment && segment.isNative()
        ? segment
        : MemorySegment.NULL;
  }

  /** Replaces each of a call's segments that is on the Java heap with its part of a copy. */
  public static Object[] planCopies(Object[] segments, SegmentConverter[] converters) {
    List<HeapCopy> copies = new ArrayList<>(1);
    for (int next = lowestOnHeap(segments); next >= 0; next = lowestOnHeap(segments)) {
      MemorySegment segment = (MemorySegment) segments[next];
      Use use = converters[next].use;
      segments[next] = copyFor(segment, use, copies).add(segment, use.retained());
    }
    return segments;
  }

  private static int lowestOnHeap(Object[] segments) {
    int lowest = -1;
    long offset = Long.MAX_VALUE;
    for (int i = 0; i < segments.length; i++) {
      if (isOnHeap(segments[i]) && ((MemorySegment) segments[i]).address() < offset) {
        lowest = i;
        offset = ((MemorySegment) segments[i]).address();
      }
    }
    return lowest;
  }

  private static HeapCopy copyFor(MemorySegment segment, Use use, List<HeapCopy> copies) {
    for (HeapCopy copy : copies) {
      if (copy.reaches(segment)) {
        return copy;
      }
    }
    copies.add(new HeapCopy(segment, use.label()));
    return copies.getLast();
  }

  /** Refuses a segment of an array that is copied back too, which would undo C++'s writes. */
  public void checkApart(Object value, Object array) {
    if (array != null
        && value instanceof MemorySegment segment
        && segment.heapBase().orElse(segment).equals(array)) {
      throw use.refuse(
          "lies in an array that is another argument too: pass both as a MemorySegment");
    }
  }

  public static void checkFence(Object held) {
    if (held instanceof HeapCopy.Part part) {
      part.copy().checkFence();
    }
  }

  @Override
  public Set<Trait> traits() {
    if (use.retained()) {
      return Set.of(Trait.SEGMENT, Trait.GUARDED);
    }
    return isConst
        ? Set.of(Trait.SEGMENT, Trait.RELEASES)
        : Set.of(Trait.SEGMENT, Trait.RELEASES, Trait.UPDATES);
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, true)) {
      return null;
    }
    if (!(value instanceof MemorySegment segment) || !segment.isNative()) {
      return holdCopy(value instanceof HeapCopy.Part part ? part : copyForField(value));
    }
    checkAccess(segment);
    if (!segment.scope().isAlive()) {
      throw new IllegalStateException(use.label() + " is a segment that has been closed");
    }
    use.isNull(segment.address() == 0 ? null : segment, true);
    return use.retained() ? SegmentScopes.watch(segment, use.label()) : segment;
  }

  private Object holdCopy(HeapCopy.Part part) {
    checkAccess(part.segment());
    return use.retained() ? part.keep() : part;
  }

  private HeapCopy.Part copyForField(Object value) {
    if (!(value instanceof MemorySegment segment)) {
      throw use.refuse(
          "must be an array of numbers, a Buffer or a MemorySegment, and is a "
              + value.getClass().getTypeName());
    }
    if (!isField) {
      throw use.refuse("is on the Java heap, and needs a fixed address here: use an Arena");
    }
    return new HeapCopy(segment, use.label()).add(segment, true);
  }

  private void checkAccess(MemorySegment segment) {
    if (segment.isReadOnly() && !isConst) {
      throw use.refuse("is read-only, and C++ may write to it");
    }
    use.checkLength(count(segment, null, 0), minLength);
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    if (held instanceof MemorySegment segment) {
      return segment.address();
    }
    return held instanceof HeapCopy.Part part ? part.address() : addressOf(held);
  }

  /** A pointer from C++ comes with a size of 0, which says that its size is not known. */
  @Override
  public long count(Object value, Object held, long slot) {
    return segmentOf(value) instanceof MemorySegment segment
            && (segment.byteSize() > 0 || !segment.isNative())
        ? segment.byteSize() / elementSize
        : Long.MAX_VALUE;
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    if (held instanceof HeapCopy.Part part) {
      part.copyBack();
    }
    return null;
  }

  @Override
  public void release(Object value, Object held) {
    if (held instanceof HeapCopy.Part part) {
      part.copy().release();
    }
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
