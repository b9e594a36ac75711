package org.cxxtract.internal.convert.families;

import java.util.HashSet;
import java.util.Set;
import org.cxxtract.CppSequence;
import org.cxxtract.Ref;
import org.cxxtract.internal.convert.BufferExchange;
import org.cxxtract.internal.convert.CarrierExchange;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Elements;
import org.cxxtract.internal.convert.Exchange;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.ViewConverter;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.JavaType;
import org.cxxtract.internal.view.Cells;
import org.cxxtract.internal.view.RefMirror;
import org.cxxtract.internal.view.Span;

/** {@code Ref<X>}, {@code CppArray<X>} and {@code X[]}, for any element that has a converter. */
record ElementsConverter(
    Use use, Converter element, CppType cpp, boolean isJavaArray, boolean isRef)
    implements ViewConverter {
  static Converter of(JavaType java, JavaType held, CppType declared, Use use) {
    // In a Ref<CppArray<X>> the array is the element.
    CppType cpp = CppSequence.class.isAssignableFrom(held.raw()) ? declared : declared.decayed();
    Converter element = Converters.find(held, cpp.target(), use.element());
    if (element instanceof SegmentConverter segment) {
      element = segment.asElement();
    }
    return new ElementsConverter(use, element, cpp, java.raw().isArray(), java.raw() == Ref.class);
  }

  @Override
  public Set<Trait> traits() {
    Set<Trait> traits = new HashSet<>(Set.of(Trait.GUARDED, Trait.RELEASES));
    if (!cpp.isTargetConst()) {
      traits.add(Trait.UPDATES);
      traits.add(Trait.RETURNS_OBJECT);
    }
    if (carrier() != null) {
      traits.add(Trait.LATE);
    }
    if (isFenced()) {
      traits.add(Trait.SCRATCH);
    }
    return traits;
  }

  private boolean isFenced() {
    return !cpp.isTargetConst() && !cpp.isReference() && !use.retained() && carrier() == null;
  }

  @SuppressWarnings("unchecked")
  private Ref<Object> refOf(Object value) {
    return isJavaArray ? new Cells<>((Object[]) value, 0) : (Ref<Object>) value;
  }

  CarrierConverter carrier() {
    return element instanceof CarrierConverter carrier && cpp.target().isBase() ? carrier : null;
  }

  @Override
  public void check(Object value) {
    if (use.isNull(value, !cpp.isReference())) {
      return;
    }
    Ref<Object> ref = refOf(value);
    if (!isInPlace(ref) && CarrierExchange.valueOf(ref) != null) {
      carrier().prototype().checkJava(ref.get());
    }
  }

  private boolean holdsObjects() {
    if (!cpp.target().isBase() || !(element instanceof ObjectConverter object)) {
      return false;
    }
    if (!object.type().isPlain()) {
      throw element.use().unsupported("copied into an array: pass a view of a C++ array");
    }
    return true;
  }

  private boolean isInPlace(Ref<Object> ref) {
    return ref instanceof Elements<?> view && view.element.sameLayout(element);
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, !cpp.isReference())) {
      return null;
    }
    Ref<Object> ref = refOf(value);
    use.checkLength(ref.knownLength(), minLength());
    if (isInPlace(ref)) {
      return pass(((Elements<?>) ref).span);
    }
    int count = cpp.isReference() || ref.knownLength() < 0 ? 1 : Math.toIntExact(ref.knownLength());
    Exchange exchange =
        carrier() != null
            ? new CarrierExchange(ref, carrier().prototype())
            : new BufferExchange(ref, count, element, cpp, holdsObjects());
    if (use.retained() && carrier() != null && ref instanceof Cells<?> cells) {
      cells.follower = new RefMirror(exchange);
    }
    return use.retained() ? KeepGraph.mirrored(exchange.address, exchange) : exchange;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    if (!isFenced() || scratch == null || !(held instanceof BufferExchange buffer)) {
      return addressOf(held);
    }
    long address = scratch.allocateFenced(buffer.size(), element.size(), use.label());
    Memory.copy(buffer.address, address, buffer.size());
    return address;
  }

  @Override
  public long count(Object value, Object held, long slot) {
    if (value == null) {
      return isJavaArray ? 0 : Long.MAX_VALUE;
    }
    return held instanceof CarrierExchange ? 1 : countOf(refOf(value).knownLength());
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    if (held instanceof BufferExchange buffer && slot != buffer.address) {
      Memory.copy(slot, buffer.address, buffer.size());
    }
    return held instanceof Exchange exchange ? exchange.update() : null;
  }

  @Override
  public void publish(Object held) {
    if (held instanceof Exchange exchange) {
      exchange.publish();
    }
  }

  @Override
  public void release(Object value, Object held) {
    if (held instanceof Exchange exchange) {
      exchange.release();
    }
  }

  @Override
  public Object allocate(long length) {
    long stride = element.size();
    long alignment = ((ObjectConverter) element).alignment();
    if (length < 0 || length > (Long.MAX_VALUE - alignment) / stride) {
      throw new IllegalArgumentException("an array cannot have " + length + " elements");
    }
    long block = Heap.allocateZeroed(length * stride + alignment);
    Span span = Span.of(Memory.alignUp(block, alignment), length, false);
    span.noteGeneration$();
    Ownership.own(span, unused -> Heap.free(block));
    return finish(span);
  }

  @Override
  public Object finish(Object lifted) {
    if (isJavaArray) {
      throw use.unsupported("a result");
    }
    return lifted == null ? null : new Elements<>((Span) lifted, element);
  }

  @Override
  public long elementSize() {
    return element.size();
  }

  /** A pointer to a string or an optional is to one, unless something gives its length. */
  @Override
  public boolean isPointer() {
    return isRef && carrier() == null;
  }

  @Override
  public void storeArray(long address, Object value, Handle owner) {
    Ref<Object> source = refOf(value);
    checkAssignable(source.knownLength());
    for (long i = 0; i < cpp.length(); i++) {
      element.store(address + i * element.size(), source.get(i), owner);
    }
  }
}
