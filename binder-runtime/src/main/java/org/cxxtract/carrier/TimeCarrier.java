package org.cxxtract.carrier;

/**
 * A duration or a time point, as a count of ticks.
 *
 * @param <J> the Java type
 */
public interface TimeCarrier<J> extends Carrier<J> {
  /** Returns one with this count, which for a floating type is a double's bits. */
  Carrier<J> make(long ticks);

  /** Returns the count, in the same form. */
  long ticks();

  /** Returns the numerator of a tick's length in seconds. */
  long numerator();

  /** Returns the denominator of a tick's length in seconds. */
  long denominator();

  /** Returns the C++ type of the count. */
  String scalar();
}
