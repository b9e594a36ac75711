package org.cxxtract.internal.convert.families;

import java.util.HashSet;
import java.util.Set;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.RangeCarrier;
import org.cxxtract.internal.convert.CollectionExchange;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.CopyBack;
import org.cxxtract.internal.convert.Exchange;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.type.NativeType;

/**
 * A C++ type that Java sees as one of its own, by way of a {@link Carrier}.
 *
 * @param isStream whether it is a walk over a range, which Java wants as a stream
 */
record CarrierConverter(
    Use use, ObjectConverter object, Carrier<Object> prototype, boolean isStream)
    implements PointerConverter {
  static CarrierConverter of(CppType cpp, Use use, boolean isStream) {
    NativeType type = NativeType.of(use.carrier());
    return new CarrierConverter(
        use, ObjectConverter.of(type, cpp, use), carrier(type.prototype()), isStream);
  }

  @SuppressWarnings("unchecked")
  static Carrier<Object> carrier(Object wrapper) {
    return (Carrier<Object>) wrapper;
  }

  @Override
  public Set<Trait> traits() {
    Set<Trait> traits = new HashSet<>(object.traits());
    traits.remove(Trait.VIEW);
    traits.add(Trait.LATE);
    traits.add(Trait.RELEASES);
    if (updates()) {
      traits.add(Trait.UPDATES);
    }
    return traits;
  }

  private boolean updates() {
    return object.mutates() && object.cpp().kind() != CppType.Kind.RVALUE;
  }

  private boolean isNullPointer(Object value) {
    boolean isPointer = object.cpp().kind() == CppType.Kind.POINTER;
    // Otherwise it is for the carrier to say what null means: a smart pointer takes it.
    return (isPointer || use.nonNull()) && use.isNull(value, isPointer);
  }

  @Override
  public void check(Object value) {
    if (!isNullPointer(value)) {
      prototype.checkJava(value);
    }
  }

  @Override
  public Object hold(Object value) {
    if (isNullPointer(value)) {
      return null;
    }
    Carrier<Object> made = prototype.fromJava(value);
    Object held = object.hold(made);
    // Following Java's later changes would pull the elements from under a result.
    if (use.retained() && !use.lends() && updates() && isCopiedCollection(made, value)) {
      Exchange exchange = new CollectionExchange(value, container(made));
      return KeepGraph.mirrored(exchange.address, exchange);
    }
    return held;
  }

  private static boolean isCopiedCollection(Carrier<Object> made, Object value) {
    return made instanceof ContainerCarrier && !made.isViewOf(value);
  }

  @SuppressWarnings("unchecked")
  private static ContainerCarrier<Object, ?> container(Object wrapper) {
    return (ContainerCarrier<Object, ?>) wrapper;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held instanceof Carrier ? object.lower(held, scratch) : addressOf(held);
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    if (!(held instanceof Carrier)) {
      return null;
    }
    if (use.retained() && isCopiedCollection(carrier(held), value)) {
      CopyBack.show(value, container(held));
    } else if (!carrier(held).isViewOf(value)) {
      carrier(held).copyBack(value);
    }
    return null;
  }

  @Override
  public void release(Object value, Object held) {
    // What went back into Java's object may borrow from the temporary.
    boolean isNeeded = use.retained() || (updates() && prototype.isLending());
    if (held != null && !isNeeded && !carrier(held).isViewOf(value)) {
      Closing.dispose((Handle) held);
    }
  }

  @Override
  public Handle reserve() {
    return object.reserve();
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    Object lifted = object.lift(slot, buffer, length);
    return object.cpp().isBase() && prototype.isOnlyPointers()
        ? Standins.asValue((Wrapper) lifted)
        : lifted;
  }

  @Override
  public Object finish(Object lifted) {
    if (lifted == null) {
      return null;
    }
    if (isStream) {
      return ((RangeCarrier<?>) lifted).toStream();
    }
    boolean isOwned = object.cpp().isBase() || use.owned();
    return isOwned ? carrier(lifted).takeJava() : carrier(lifted).toJava();
  }

  @Override
  public long size() {
    return object.size();
  }

  @Override
  public boolean sameLayout(Converter other) {
    return other instanceof CarrierConverter that && object.sameLayout(that.object);
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    return object.cpp().isBase()
        ? carrier(object.load(address, owner, length)).toJava()
        : PointerConverter.super.load(address, owner, length);
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    if (object.cpp().isBase()) {
      Wrapper view = (Wrapper) object.load(address, owner, -1);
      view.readOnly = false;
      carrier(view).assign(value);
    } else {
      PointerConverter.super.store(address, value, owner);
    }
  }
}
