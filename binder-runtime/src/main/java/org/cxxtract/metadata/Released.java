package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A holder no longer keeps this, unless the call gives false. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Released {
  /** A parameter's index, or a constant of {@link Holder}. */
  int by() default Holder.RECEIVER;

  /** Undoes one keep that lasts {@linkplain Kept#until until} this name, or if empty every keep. */
  String name() default "";
}
