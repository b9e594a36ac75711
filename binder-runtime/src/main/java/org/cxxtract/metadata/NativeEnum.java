package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A sealed interface that stands for an enum, and has a static {@code of(long)}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NativeEnum {
  /** The interface that has {@link Library}. */
  Class<?> library();

  /** The qualified C++ name. */
  String name() default "";

  /** The underlying scalar. */
  String type() default "int32";
}
