package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Lists a binding's exception classes, on the interface {@code Exceptions$} beside its library. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ExceptionClasses {
  /** Each has a nested {@link NativeClass} interface named {@code Native$}. */
  Class<?>[] value();
}
