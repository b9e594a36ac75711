package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** This lives as long as the holders. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Kept {
  /** Parameters' indices, or constants of {@link Holder}. */
  int[] by() default Holder.RECEIVER;

  /** If not empty, a holder keeps only the latest for this slot. */
  String slot() default "";

  /** An integer or enum parameter, for each value of which there is a slot. */
  int key() default -1;

  /** If not empty, a call with {@link Released} of this name undoes this one. */
  String until() default "";
}
