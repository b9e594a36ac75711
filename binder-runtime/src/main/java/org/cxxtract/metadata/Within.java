package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The result is a reference or an iterator that may lead into a container of the receiver. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Within {
  /**
   * A stub that takes the addresses of the receiver and the result. It gives 2 if the result is at
   * an element, 1 if it is at the end, and else 0.
   */
  String value();
}
