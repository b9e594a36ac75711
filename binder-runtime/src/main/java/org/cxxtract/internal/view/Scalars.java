package org.cxxtract.internal.view;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Objects;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;

/**
 * Primitive elements in a Java array or in native memory. A subclass for each primitive makes it
 * both that form of {@code Ref} and that form of {@code CppArray}.
 *
 * @param <B> the primitive's box
 * @param <A> its array
 * @param <S> the subclass
 */
public abstract class Scalars<B, A, S> extends Sequence<B> {
  public final Primitive primitive;
  public final Scalar element;

  /** The Java array, or null. */
  public final Object array;

  public final int from;

  /** Where its part of the Java array ends. */
  private final int to;

  /** The native memory, or null. */
  public final Span span;

  public RefMirror follower = RefMirror.NONE;

  /** Where elements are, before it is known which class is to show them. */
  record Source(Primitive primitive, Scalar element, Object array, int from, int to, Span span) {}

  Scalars(Source source) {
    primitive = source.primitive;
    element = source.element;
    array = source.array;
    from = source.from;
    to = source.to;
    span = source.span;
  }

  /** Returns a view of native memory. */
  public static Scalars<?, ?, ?> over(Primitive primitive, Span span, Scalar element) {
    return ScalarViews.of(new Source(primitive, element, null, 0, 0, span));
  }

  /** Returns a view of a Java array. */
  public static Scalars<?, ?, ?> over(Primitive primitive, Object array) {
    return ScalarViews.of(inJava(primitive, array, 0, Array.getLength(array)));
  }

  /** Returns a pointer to an element of a Java array. */
  public static Scalars<?, ?, ?> at(Primitive primitive, Object array, int index) {
    Objects.checkIndex(index, Array.getLength(array));
    return ScalarViews.of(inJava(primitive, array, index, Array.getLength(array)));
  }

  private static Source inJava(Primitive primitive, Object array, int from, int to) {
    return new Source(primitive, primitive.scalar, array, from, to, null);
  }

  @Override
  public final long knownLength() {
    return span == null ? (long) to - from : span.length;
  }

  @Override
  public final long length() {
    return span == null ? knownLength() : span.requireLength();
  }

  final long read(long index) {
    if (span == null) {
      follower.catchUp();
      return primitive.get(array, from + (int) Objects.checkIndex(index, knownLength()));
    }
    long address = span.addressOf(index, element.size);
    Life entered = Guard.enter(span);
    try {
      return element.read(address);
    } finally {
      Guard.exit(entered, span);
    }
  }

  final void write(long index, long slot) {
    if (span == null) {
      primitive.set(array, from + (int) Objects.checkIndex(index, knownLength()), slot);
      follower.catchUp();
      return;
    }
    long address = span.addressOf(index, element.size);
    Handle.checkWritable(span);
    Life entered = Guard.enter(span);
    try {
      element.write(address, primitive.fit(slot, element));
    } finally {
      Guard.exit(entered, span);
    }
  }

  /** Returns a new Java array with the elements. */
  @SuppressWarnings("unchecked")
  public final A toArray() {
    int length = Math.toIntExact(length());
    A copy = (A) Array.newInstance(primitive.type, length);
    if (span == null) {
      System.arraycopy(array, from, copy, 0, length);
      return copy;
    }
    Life entered = Guard.enter(span);
    try {
      primitive.copyIn(copy, 0, length, element, span.address);
    } finally {
      Guard.exit(entered, span);
    }
    return copy;
  }

  public final void copyFrom(A source) {
    int count = Array.getLength(source);
    Objects.checkFromIndexSize(0, count, length());
    if (span == null) {
      System.arraycopy(source, 0, array, from, count);
      return;
    }
    Handle.checkWritable(span);
    Life entered = Guard.enter(span);
    try {
      primitive.copyOut(source, 0, count, element, span.address);
    } finally {
      Guard.exit(entered, span);
    }
  }

  @SuppressWarnings("unchecked")
  public final S slice(long start, long end) {
    if (span != null) {
      return (S) over(primitive, span.slice(start, end, element.size), element);
    }
    Objects.checkFromToIndex(start, end, knownLength());
    return (S) ScalarViews.of(inJava(primitive, array, from + (int) start, from + (int) end));
  }

  public final MemorySegment asSegment() {
    if (span == null) {
      throw new UnsupportedOperationException("this view is of Java's memory, not of C++'s");
    }
    return SegmentScopes.segment(span, length() * element.size);
  }

  @Override
  @SuppressWarnings("unchecked")
  protected final B element(long index) {
    return (B) primitive.box(read(index));
  }

  @Override
  protected final boolean isClosed() {
    return span != null && Guard.isClosed(span);
  }
}
