package org.cxxtract.internal.convert.families;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.cxxtract.CppEnum;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.Declaration;

/**
 * Enums, as their underlying scalar.
 *
 * @param factory the interface's {@code of(long)}
 */
record EnumConverter(Use use, Scalar scalar, MethodHandle factory) implements Converter {
  static EnumConverter of(Class<?> type, Use use) {
    Declaration.NativeEnum bound = Declaration.of(type).enumInfo();
    Scalar scalar = bound == null ? null : bound.scalar();
    if (scalar == null) {
      throw new LinkageError(type.getName() + " needs a @NativeEnum with a scalar type");
    }
    return new EnumConverter(use, scalar, use.place() == Use.Place.ARGUMENT ? null : factory(type));
  }

  private static MethodHandle factory(Class<?> type) {
    try {
      return MethodHandles.publicLookup()
          .findStatic(type, "of", MethodType.methodType(type, long.class))
          .asType(MethodType.methodType(Object.class, long.class));
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(type.getName() + " needs a static of(long)", missing);
    }
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    use.isNull(held, false);
    return scalar.check(((CppEnum) held).bits());
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    try {
      return (Object) factory.invokeExact(scalar.narrow(slot));
    } catch (Throwable thrown) {
      throw Traces.unchecked(thrown);
    }
  }
}
