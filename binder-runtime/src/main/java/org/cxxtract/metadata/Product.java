package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The least number of elements in a parameter, or the number in the result, as a product. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Product {
  long constant() default 1;

  /** Integer parameters, counted from 0. */
  int[] parameters() default {};

  /** Methods of the receiver. */
  String[] methods() default {};
}
