package org.cxxtract.internal.link;

import java.lang.invoke.MethodHandle;
import java.util.Objects;
import org.cxxtract.Ref;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Elements;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.convert.families.ScalarConverter;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.type.SpecialMembers;
import org.cxxtract.internal.view.Scalars;
import org.cxxtract.internal.view.Span;
import org.cxxtract.metadata.Special;

/** Managed pointers to fields. */
public final class FieldRefs {
  private FieldRefs() {}

  /** Returns the form of {@code Ref} that suits a field. */
  public static Object of(Wrapper object, String name) {
    NativeType type = NativeType.of(object);
    Member getter = accessor(type, name, 0);
    if (getter == null) {
      throw new IllegalArgumentException(type.name() + " has no bound field named " + name);
    }
    MethodInfo.Field field = getter.info().field();
    if (field == null) {
      return throughAccessors(object, getter, accessor(type, name, 1));
    }
    if (field.width() != 0) {
      throw new IllegalArgumentException(name + " is a bit-field, which nothing can point at");
    }
    Converter converter =
        Converters.of(getter, -1, Use.Place.MEMORY, NativeLibrary.of(getter.owner.type));
    Span span = spanOf(object, getter, field);
    if (converter instanceof ScalarConverter scalar) {
      span.readOnly |= accessor(type, name, 1) == null;
      return Scalars.over(scalar.primitive(), span, scalar.scalar());
    }
    return new Elements<>(span, converter);
  }

  private static Span spanOf(Wrapper object, Member getter, MethodInfo.Field field) {
    Life entered = Guard.enter(object);
    try {
      long address = Wrapper.addressAs(object, NativeType.of(getter.owner.type));
      Span span = Span.of(address + field.offset(), 1, false);
      Borrowing.lendPart(field.isMutable() ? CallSupport.writable(object) : object, span);
      return span;
    } finally {
      Guard.exit(entered, object);
    }
  }

  private static Member accessor(NativeType type, String name, int parameters) {
    for (Member member : type.declaration.allMembers()) {
      if (member.parameterCount() == parameters
          && member.isNative()
          && (member.name().equals(name)
              || (member.cppName().equals(name) && !member.is(Special.Kind.BYTES)))) {
        return member;
      }
    }
    return null;
  }

  private static Ref<Object> throughAccessors(Wrapper object, Member getter, Member setter) {
    if (setter == null || getter.descriptor().returnType().isPrimitive()) {
      throw new IllegalArgumentException(getter + " is not a field that can be assigned");
    }
    return new Accessors(object, getter.genericHandle(), setter.genericHandle().bindTo(object));
  }

  /** A field that only stubs can reach, such as a {@code std::string}. */
  private record Accessors(Wrapper object, MethodHandle getter, MethodHandle setter)
      implements Ref<Object> {
    @Override
    public Object get(long index) {
      Objects.checkIndex(index, 1);
      return SpecialMembers.invoke(getter, object);
    }

    @Override
    public void set(long index, Object value) {
      Objects.checkIndex(index, 1);
      SpecialMembers.invoke(setter, value);
    }

    @Override
    public long knownLength() {
      return 1;
    }
  }
}
