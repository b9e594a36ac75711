package org.cxxtract.internal.convert;

import org.cxxtract.Ref;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.LooseValue;

/** The C++ object behind a {@code Ref} to a carried type, such as a {@code std::string}. */
public final class CarrierExchange extends Exchange {
  private final Ref<Object> ref;
  private final Carrier<Object> carrier;
  private Object known;

  /** Whether the object is not this one's to close: it was there before, or Java has taken it. */
  private boolean isForeign;

  public CarrierExchange(Ref<Object> ref, Carrier<Object> prototype) {
    this.ref = ref;
    known = valueOf(ref);
    carrier = known == null ? prototype.empty() : prototype.fromJava(known);
    isForeign = known != null && carrier.isViewOf(known);
    alias(Wrapper.of(carrier));
  }

  /** An out parameter may be used again while it still holds an object that has been closed. */
  public static Object valueOf(Ref<Object> ref) {
    Object value = ref.get();
    return LooseValue.isClosedObject(value) ? null : value;
  }

  @Override
  public Object update() {
    return isForeign ? null : carrier;
  }

  @Override
  public void publish() {
    if (!isForeign) {
      Object value = carrier.takeJava();
      isForeign = true;
      ref.set(value);
    }
  }

  @Override
  void reconcile() {
    Object value = ref.get();
    if (value != known && value != null) {
      carrier.assign(value);
      known = value;
    } else {
      known = carrier.toJava();
      ref.set(known);
    }
  }

  @Override
  public void release() {
    if (!isForeign) {
      Closing.dispose(Wrapper.of(carrier));
    }
  }
}
