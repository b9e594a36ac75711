package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The holders take over what this keeps, or as a value borrows, at that moment. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Shares {
  /** Parameters' indices, or constants of {@link Holder}. */
  int[] with() default Holder.RESULT;
}
