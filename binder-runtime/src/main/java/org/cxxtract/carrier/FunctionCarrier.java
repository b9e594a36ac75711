package org.cxxtract.carrier;

import org.cxxtract.Cpp;
import org.cxxtract.internal.callback.Lambdas;

/**
 * A {@code std::function}. The carrier implements the functional interface too, and an empty one is
 * null.
 *
 * @param <F> the functional interface
 */
public interface FunctionCarrier<F> extends Carrier<F> {
  /** Returns an empty one. */
  FunctionCarrier<F> none$();

  /** Returns one that calls a Java target. */
  FunctionCarrier<F> calling$(long target);

  /** Returns the Java target that it calls, or 0. */
  long target$();

  /** Returns whether it can be called. */
  boolean isSet$();

  /** Assigns the one at an address. */
  void assign$(long address);

  @Override
  @SuppressWarnings("unchecked")
  default Carrier<F> fromJava(F value) {
    if (value == null) {
      return none$();
    }
    return isViewOf(value) ? (Carrier<F>) value : calling$(Lambdas.share(this, value));
  }

  @Override
  default boolean isViewOf(F value) {
    return getClass().isInstance(value);
  }

  @Override
  default Carrier<F> empty() {
    return none$();
  }

  @Override
  @SuppressWarnings("unchecked")
  default F toJava() {
    if (!isSet$()) {
      return null;
    }
    Object lambda = Lambdas.find(target$());
    return (F) (lambda == null ? this : lambda);
  }

  @Override
  default F takeJava() {
    F function = toJava();
    if (function != this) {
      Carriers.dispose(this);
    }
    return function;
  }

  @Override
  default void assign(F value) {
    Carrier<F> source = fromJava(value);
    try {
      assign$(Cpp.address(source));
    } finally {
      if (source != value) {
        Carriers.dispose(source);
      }
    }
  }
}
