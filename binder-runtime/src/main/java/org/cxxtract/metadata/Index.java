package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An integer parameter that must be at least 0, and less than a length. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Index {
  /** The length, if it is a constant. */
  long value() default -1;

  /** The receiver's method that gives it, which takes no arguments. */
  String method() default "";
}
