package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The call invalidates the views of elements of this container. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface Restructures {
  /** What a carrier's call does, so that only what it moves or frees need end. */
  Kind kind() default Kind.ANY;

  /** For {@link Kind#ERASE}, the parameter with the first position. */
  int from() default -1;

  /** For {@link Kind#ERASE}, the parameter with the number of elements. */
  int count() default -1;

  /** The changes. */
  enum Kind {
    /** Nothing more is known. */
    ANY,
    /** It adds an element at the end. */
    APPEND,
    /** It adds elements anywhere. */
    INSERT,
    /** It removes a run of elements. */
    ERASE,
    /** It removes or replaces every element. */
    CLEAR,
    /** It gives a unique pointer another object. */
    RESET
  }
}
