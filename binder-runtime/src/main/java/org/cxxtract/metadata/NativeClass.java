package org.cxxtract.metadata;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An interface that stands for a class, struct or union. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NativeClass {
  /** The interface that has {@link Library}. */
  Class<?> library();

  /** The qualified C++ name. */
  String name() default "";

  /** The header that declares it. */
  String file() default "";

  /** The size in bytes, or 0 for an opaque handle. */
  long size() default 0;

  /** The alignment in bytes. */
  long align() default 0;

  /** Whether it is trivially copyable and destructible, so that the binder supplies its memory. */
  boolean plain() default false;

  /** Whether it carries a {@code std::vector} whose elements lie in a row, as bits do not. */
  boolean vector() default false;

  /** The stub that deletes one. */
  String destroy() default "";

  /** The C function that frees one, in place of {@link #destroy}. */
  String free() default "";

  /** For a class with {@code shared_from_this}, the carrier that owns each new object. */
  Class<?> sharedBy() default void.class;

  /** The mangled name of a polymorphic class, as {@code type_info::name} gives it. */
  String typeInfo() default "";

  /** The same for any other class, by which a thrown one is known. */
  String mangled() default "";

  /** The bound direct subclasses of a polymorphic class. */
  Class<?>[] derived() default {};

  /** The direct public bases, also those that Java cannot extend. */
  Base[] bases() default {};

  /** The {@link NativeScope} of its constructors and static members. */
  Class<?> statics() default void.class;

  /** The classes through which its objects are destroyed. */
  Class<?>[] madeBy() default {};
}
