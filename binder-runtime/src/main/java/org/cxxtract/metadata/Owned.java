package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The pointer that comes back, as the result or in a {@code Ref}, is owned. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Owned {
  /** The C function that frees it, if its class does not say. */
  String free() default "";

  /** The parameter or {@link Holder#RECEIVER} that the function takes second; by default none. */
  int context() default Holder.GLOBAL;
}
