package org.cxxtract.internal.type;

import java.util.Set;
import org.cxxtract.CppEnum;
import org.cxxtract.CppObject;
import org.cxxtract.carrier.Thrown;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.platform.TypeInfo;

/**
 * An object that C++ threw, or that Java has as an exception.
 *
 * @param owner keeps it alive
 * @param info the address of its {@code type_info}, or 0
 * @param address of the complete object
 */
record ThrownObject(Handle owner, long info, long address, String typeName) implements Thrown {
  @Override
  public CppObject wrapper() {
    return (CppObject) owner;
  }

  @Override
  public Object as(Class<?> type) {
    if (info == 0) {
      return null;
    }
    Life entered = Guard.enter(owner);
    try {
      if (CppEnum.class.isAssignableFrom(type)) {
        return asEnum(type);
      }
      if (CppObject.class.isAssignableFrom(type)) {
        return asObject(NativeType.of(type));
      }
      Object number = TypeInfo.number(typeName, address);
      return type.isInstance(number) ? number : null;
    } finally {
      Guard.exit(entered, owner);
    }
  }

  private Object asObject(NativeType type) {
    long pointee = TypeInfo.pointeeOf(info);
    long object = pointee == 0 ? address : Memory.getLong(address);
    Set<Long> found =
        object == 0
            ? null
            : TypeInfo.partsByInfo(pointee == 0 ? info : pointee, object).get(type.mangledName());
    if (found == null) {
      return null;
    }
    Wrapper view = type.wrapDynamic(found.iterator().next());
    if (pointee == 0) {
      Borrowing.lendPart(owner, view);
    }
    return type.present(view);
  }

  private Object asEnum(Class<?> type) {
    Declaration.NativeEnum bound = Declaration.of(type).enumInfo();
    if (bound == null || !bound.name().equals(typeName)) {
      return null;
    }
    try {
      return type.getMethod("of", long.class).invoke(null, bound.scalar().read(address));
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(type.getName() + " needs a static of(long)", failure);
    }
  }
}
