package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names the interfaces that hold a type's annotations for other platforms. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Variants {
  /**
   * Each has {@link OnlyOn}. There its annotations replace the type's, and those of each of its
   * methods replace those of the type's method with the same name and descriptor.
   */
  Class<?>[] value();
}
