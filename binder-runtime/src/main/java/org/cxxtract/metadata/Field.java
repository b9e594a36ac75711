package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A method that reads a field or variable, or with a parameter writes it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Field {
  /** Bytes from the receiver, or from {@link #symbol}. */
  long offset() default 0;

  /** The symbol of a variable. */
  String symbol() default "";

  /** The first bit of a bit-field, from 0 to 7. */
  int bit() default 0;

  /** The width of a bit-field. */
  int width() default 0;

  /** Whether it can be written in a const object. */
  boolean mutable() default false;

  /** The line in the header. */
  int line() default 0;

  /** The C++ name, where it differs from the method's. */
  String name() default "";

  /** The header, where it differs from the interface's. */
  String file() default "";
}
