package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A {@code Subclass}, whose methods with {@link Upcall} can be overridden. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Virtuals {
  /** How many virtual methods its C++ class numbers. */
  int value();
}
