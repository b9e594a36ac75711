package org.cxxtract.carrier;

import org.cxxtract.internal.life.views.Standins;

/**
 * An optional, a pair, a tuple or a variant. The binding has the methods that take it apart.
 *
 * @param <J> the Java type
 */
public interface CompositeCarrier<J> extends Carrier<J> {
  /** Returns the Java form, whose parts may be views. */
  J read();

  /** Returns which alternative it holds, if it has any. */
  default int index() {
    return 0;
  }

  /** Returns the exception for a variant that holds nothing. */
  default IllegalStateException valueless() {
    return new IllegalStateException("an exception has left this variant without a value");
  }

  @Override
  default J toJava() {
    if (!hasViews()) {
      return read();
    }
    int index = index();
    return Standins.watched(this, bare -> bare.index() == index).read();
  }
}
