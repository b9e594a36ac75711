package org.cxxtract.carrier;

import java.time.LocalDate;

/** A {@code std::chrono::year_month_day}. */
public interface DateCarrier extends Carrier<LocalDate> {
  /** Returns this date. It is called on the prototype. */
  Carrier<LocalDate> make(int year, int month, int day);

  /** Returns the year. */
  int year();

  /** Returns the month, from 1. */
  int month();

  /** Returns the day of the month, from 1. */
  int day();

  @Override
  default void checkJava(LocalDate value) {
    if (Math.abs(value.getYear()) > Short.MAX_VALUE) {
      throw new IllegalArgumentException(value + " is outside the years that C++ has");
    }
  }

  @Override
  default Carrier<LocalDate> fromJava(LocalDate value) {
    checkJava(value);
    return make(value.getYear(), value.getMonthValue(), value.getDayOfMonth());
  }

  @Override
  default LocalDate toJava() {
    return LocalDate.of(year(), month(), day());
  }
}
