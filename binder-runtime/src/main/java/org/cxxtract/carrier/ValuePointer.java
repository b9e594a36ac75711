package org.cxxtract.carrier;

/**
 * A smart pointer to something that Java sees as a value of its own, such as a number, a string or
 * a list. An empty one is null.
 *
 * @param <J> the type of that value
 */
public interface ValuePointer<J> extends Carrier<J> {
  /** Returns a pointer to a new object with a value. */
  Carrier<J> holding(J value);

  /** Returns whether it points at something. */
  boolean isSet();

  /** Returns what it points at. A view of that borrows from the pointer. */
  J value();

  @Override
  default Carrier<J> fromJava(J value) {
    return value == null ? empty() : holding(value);
  }

  @Override
  default J toJava() {
    return isSet() ? value() : null;
  }

  @Override
  default J takeJava() {
    J value = toJava();
    // Anything else may be a view, and then the collector ends the pointer.
    if (value == null || value instanceof Number || value instanceof String) {
      Carriers.dispose(this);
    }
    return value;
  }
}
