package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names the native library of a binding. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Library {
  /** The binding's name, or with no fingerprint the name of a system library. */
  String value();

  /** The version of the metadata format. */
  int format() default 1;

  /** What the stub library's {@code cxxtract_fingerprint} must be. */
  String fingerprint() default "";

  /** An interface that has {@link Contents}. */
  Class<?> contents() default void.class;
}
