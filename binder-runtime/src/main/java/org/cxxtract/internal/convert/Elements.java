package org.cxxtract.internal.convert;

import java.lang.foreign.MemorySegment;
import org.cxxtract.CppArray;
import org.cxxtract.Ref;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Extent;
import org.cxxtract.internal.view.Sequence;
import org.cxxtract.internal.view.Span;

/** Native elements of any type but a primitive. A {@code Ref} may index past an unknown length. */
public final class Elements<T> extends Sequence<T> implements Ref<T>, CppArray<T> {
  public final Span span;
  public final Converter element;

  public Elements(Span span, Converter element) {
    this.span = span;
    this.element = element;
  }

  @Override
  public long length() {
    return span.requireLength();
  }

  @Override
  public long knownLength() {
    return span.length;
  }

  @Override
  @SuppressWarnings("unchecked")
  public T get(long index) {
    long address = span.addressOf(index, element.size());
    Life entered = Guard.enter(span);
    try {
      span.checkNotPastNull(index);
      Object value = element.load(address, span, -1);
      if (value instanceof Wrapper view && view.address == address) {
        Extent.note(view, element.size(), span.length < 0 ? Long.MAX_VALUE : span.length - index);
      }
      return (T) value;
    } finally {
      Guard.exit(entered, span);
    }
  }

  @Override
  public void set(long index, T value) {
    long address = span.addressOf(index, element.size());
    Handle.checkWritable(span);
    Life entered = Guard.enter(span);
    try {
      span.checkNotPastNull(index);
      element.store(address, value, span);
    } finally {
      Guard.exit(entered, span);
    }
  }

  @Override
  public Elements<T> slice(long from, long to) {
    return new Elements<>(span.slice(from, to, element.size()), element);
  }

  @Override
  public MemorySegment asSegment() {
    return SegmentScopes.segment(span, length() * element.size());
  }

  @Override
  protected T element(long index) {
    return get(index);
  }

  @Override
  protected boolean isClosed() {
    return Guard.isClosed(span);
  }
}
