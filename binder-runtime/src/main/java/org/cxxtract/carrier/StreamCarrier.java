package org.cxxtract.carrier;

import java.io.Closeable;
import org.cxxtract.internal.standard.Channel;
import org.cxxtract.internal.standard.Contents;
import org.cxxtract.internal.standard.View;

/**
 * A C++ stream: one of the library's, or one that calls Java's.
 *
 * @param <J> the Java stream
 */
public interface StreamCarrier<J extends Closeable> extends Carrier<J> {
  /** Returns a stream that does its work through this function. It is called on the prototype. */
  Carrier<J> open(long upcall);

  /** Returns a Java stream over one of the library's. */
  J wrap();

  @Override
  default Carrier<J> fromJava(J value) {
    if (value instanceof View view && view.carrier().getClass() == getClass()) {
      return Contents.cast(view.carrier());
    }
    return Channel.connect(open(Channel.upcall()), value);
  }

  @Override
  default boolean isViewOf(J value) {
    return value instanceof View view && view.carrier() == this;
  }

  @Override
  @SuppressWarnings("unchecked")
  default J toJava() {
    J original = (J) Channel.streamOf(this);
    return original != null ? original : wrap();
  }

  @Override
  default J takeJava() {
    return toJava();
  }
}
