package org.cxxtract.carrier;

import java.lang.reflect.Array;
import java.util.List;
import org.cxxtract.CppSequence;

/**
 * A span, or an array that came by value.
 *
 * @param <J> a view, or on the way in an array or a list
 */
public interface SpanCarrier<J> extends Carrier<J> {
  /** Returns a span that keeps its elements. It is called on the prototype. */
  Carrier<J> over(J elements, long length);

  /** Returns the length that the type demands, or -1. */
  default long extent() {
    return -1;
  }

  @Override
  default void checkJava(J value) {
    if (extent() >= 0 && lengthOf(value) != extent()) {
      throw new IllegalArgumentException(
          "the span must have " + extent() + " elements, and has " + lengthOf(value));
    }
  }

  @Override
  default Carrier<J> fromJava(J value) {
    return over(value, lengthOf(value));
  }

  @Override
  default J takeJava() {
    return toJava();
  }

  private static long lengthOf(Object elements) {
    if (elements instanceof CppSequence<?> view) {
      return view.length();
    }
    return elements instanceof List<?> list ? list.size() : Array.getLength(elements);
  }
}
