package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The C++ type of a parameter or result, where the Java type does not tell. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER})
public @interface As {
  /** The type, written as in C++. */
  String value() default "";

  /** What {@code T} stands for, if the Java type does not name it. */
  Class<?> type() default void.class;

  /** The carrier that converts the value. */
  Class<?> carrier() default void.class;
}
