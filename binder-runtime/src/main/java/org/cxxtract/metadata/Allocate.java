package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A method that makes a zeroed object of a plain class, or given a length an array of them. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Allocate {
  /** The line in the header. */
  int line() default 0;

  /** The C++ name, where it differs from the method's. */
  String name() default "";

  /** The header, where it differs from the interface's. */
  String file() default "";
}
