package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An integer parameter that may not exceed the number of elements in other parameters. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface LengthOf {
  /** Those parameters, counted from 0. */
  int[] value();

  /** A parameter that it is first multiplied by. */
  int times() default -1;
}
