package org.cxxtract.metadata;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A base class, and the way to its subobject. */
@Retention(RetentionPolicy.RUNTIME)
@Target({})
public @interface Base {
  /** The base's interface. */
  Class<?> type();

  /** The offset of a base that is not virtual. */
  long offset() default 0;

  /** The stub that converts a pointer to a virtual base. */
  String upcast() default "";
}
