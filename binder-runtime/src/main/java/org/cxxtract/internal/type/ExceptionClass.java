package org.cxxtract.internal.type;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.cxxtract.CppException;
import org.cxxtract.carrier.Thrown;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.TypeInfo;

/** The Java class of a bound exception. Its nested interface {@code Native$} does the work. */
final class ExceptionClass {
  static final String NATIVE = "Native$";
  private static final MethodType CONSTRUCTOR =
      MethodType.methodType(void.class, String.class, String.class, Thrown.class);

  private ExceptionClass() {}

  /** Returns the interface that implements an exception class. */
  static Class<?> nativeInterface(Class<?> type) {
    try {
      return Class.forName(type.getName() + '$' + NATIVE, false, type.getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw new IllegalArgumentException(type.getName() + " is not a bound class", missing);
    }
  }

  /** Returns an exception with no stack trace. */
  static CppException make(NativeType type, String message, ThrownObject thrown) {
    try {
      if (type.exceptionConstructor == null) {
        type.exceptionConstructor =
            MethodHandles.publicLookup()
                .findConstructor(type.javaClass(), CONSTRUCTOR)
                .asType(CONSTRUCTOR.changeReturnType(CppException.class));
      }
      return (CppException)
          type.exceptionConstructor.invokeExact(message, thrown.typeName(), (Thrown) thrown);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("cannot make a " + type.javaClass().getName(), failure);
    } catch (Throwable failure) {
      throw Traces.unchecked(failure);
    }
  }

  /** Returns the exception for an object that was made or returned, and not thrown. */
  static Throwable around(Wrapper object) {
    NativeType type = NativeType.of(object);
    long vtable = Memory.getLong(object.address);
    long info = TypeInfo.infoOf(vtable);
    long whole = object.address + TypeInfo.offsetToTop(vtable);
    long what = info == 0 ? 0 : type.library.callSupport("cxxtract_what", info, whole);
    String name = info == 0 ? type.name() : ThrownType.of(type.library, info, whole).name();
    ThrownObject thrown = new ThrownObject(object, info, whole, name);
    return Traces.trim(make(type, what == 0 ? name : Memory.text(what), thrown).fillInStackTrace());
  }
}
