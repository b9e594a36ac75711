package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Wrapper;

/**
 * A smart pointer, which Java sees as the object that it points at. An empty one is null.
 *
 * @param <J> the class of that object
 */
public interface SmartPointer<J extends CppObject> extends Carrier<J> {
  /** Moves the pointer of the same type at an address into this one. */
  void replace(long source);

  @Override
  default Carrier<J> empty() {
    return fromJava(null);
  }

  @Override
  default void assign(J value) {
    checkJava(value);
    Carrier<J> source = fromJava(value);
    try {
      replace(Wrapper.of(source).address);
      Borrowing.share(source, this, false);
    } finally {
      Carriers.dispose(source);
    }
  }
}
