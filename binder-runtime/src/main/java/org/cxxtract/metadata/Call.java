package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A method that calls a stub or a C function. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Call {
  /** The symbol. */
  String value();

  /** Whether it is a C function and not a stub. */
  boolean direct() default false;

  /** Whether to save {@code errno} for {@code Cpp.errno()}. */
  boolean errno() default false;

  /** How a method of a class takes its receiver. */
  Receiver receiver() default Receiver.MUTABLE;

  /** The stub to call instead if the receiver, or an object passed as non-const, is const. */
  String whenConst() default "";

  /** Whether it is always brief, and cannot call back. */
  boolean critical() default false;

  /** Whether a critical stub may read its arrays where they lie, in the Java heap. */
  boolean pins() default false;

  /** Whether it gives access to a {@code thread_local}, and so refuses a virtual thread. */
  boolean perThread() default false;

  /** Whether Java's exceptions may unwind through it. */
  boolean unwinds() default false;

  /** Whether a rule says so, and so the frames are not examined first. */
  boolean vouched() default false;

  /** The line in the header. */
  int line() default 0;

  /** The C++ name, where it differs from the method's. */
  String name() default "";

  /** The header, where it differs from the interface's. */
  String file() default "";
}
