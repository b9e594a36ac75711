package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An interface of functions and variables that have no receiver. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NativeScope {
  /** The interface that has {@link Library}. */
  Class<?> library();

  /** The qualified C++ name. */
  String name() default "";

  /** The header that declares it. */
  String file() default "";
}
