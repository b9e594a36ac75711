package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The holders borrow from this: they keep its root alive, and throw once that is closed. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Lends {
  /** Parameters' indices, or constants of {@link Holder}. */
  int[] to() default Holder.RESULT;
}
