package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A method that has a role besides being called, which its name alone would not tell. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Special {
  /** The role. */
  Kind value();

  /** The roles. */
  enum Kind {
    /** The copy constructor, among the class's statics. */
    COPY,
    /** The copy assignment operator. */
    ASSIGN,
    /** {@code equals(Object)}, which is false for other types than that in its {@link As}. */
    EQUALS,
    /** The twin of a method that has bytes in place of text. */
    BYTES,
    /** The call by which a container's carrier gives the element at a position. */
    ELEMENT,
    /** A {@code toString()} that gives the object's type and address where the call fails. */
    DESCRIPTION
  }
}
