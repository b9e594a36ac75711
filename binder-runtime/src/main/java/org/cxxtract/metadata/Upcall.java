package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A method that C++ calls. Its parameters cross as results do, and its result as an argument. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Upcall {
  /** The numbers of the virtual methods that it overrides, in its C++ subclass. */
  int[] value() default 0;

  /** For a lambda, the functional interface whose {@code invoke} this describes. */
  Class<?> of() default void.class;

  /** How the result reaches C++. */
  Result result() default Result.SLOT;

  /** Whether C++ goes on pointing at the result. */
  boolean keeps() default false;

  /** The ways of returning a result. */
  enum Result {
    /** As its slot. */
    SLOT,
    /** C++ makes a value of the slot while Java holds it. */
    COPIED,
    /** The same, but the value stays, and C++ gets a reference to it. */
    STORED
  }
}
