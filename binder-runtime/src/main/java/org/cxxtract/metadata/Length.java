package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The number of elements in a view or in text. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Length {
  /** A constant. */
  long value() default -1;

  /** The parameter that holds it, counted from 0. */
  int parameter() default -1;

  /** The receiver's method that gives it, which takes no arguments. */
  String method() default "";

  /** Whether the result is of pointers that end at the first null. */
  boolean terminated() default false;
}
