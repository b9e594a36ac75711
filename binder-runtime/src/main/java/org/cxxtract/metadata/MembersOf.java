package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An interface with what only subclasses may call: protected members, and base implementations. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MembersOf {
  /** The class of the receiver. */
  Class<?> value();
}
