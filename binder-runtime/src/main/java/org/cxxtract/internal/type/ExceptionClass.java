package org.cxxtract.internal.type;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.cxxtract.CppException;
import org.cxxtract.carrier.Thrown;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.TypeInfo;

/** The Java class of a bound exception. Its nested interface {@code Native$} does the work. */
record ExceptionClass(MethodHandle constructor) {
  private static final String NATIVE = "Native$";
  private static final MethodType CONSTRUCTOR =
      MethodType.methodType(void.class, String.class, String.class, Thrown.class);

  private static final ClassValue<ExceptionClass> ALL =
      new ClassValue<>() {
        @Override
        protected ExceptionClass computeValue(Class<?> type) {
          try {
            MethodHandle made = MethodHandles.publicLookup().findConstructor(type, CONSTRUCTOR);
            return new ExceptionClass(
                made.asType(CONSTRUCTOR.changeReturnType(CppException.class)));
          } catch (ReflectiveOperationException failure) {
            throw new LinkageError("cannot make a " + type.getName(), failure);
          }
        }
      };

  /** Returns the interface that implements an exception class. */
  static Class<?> nativeInterface(Class<?> type) {
    try {
      return Class.forName(type.getName() + '$' + NATIVE, false, type.getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw new IllegalArgumentException(type.getName() + " is not a bound class", missing);
    }
  }

  static boolean isNativeInterface(Class<?> type) {
    return type.getName().endsWith(NATIVE)
        && CppException.class.isAssignableFrom(type.getDeclaringClass());
  }

  static ExceptionClass of(NativeType type) {
    return ALL.get(type.declaration.type.getDeclaringClass());
  }

  /** Returns an exception with no stack trace. */
  CppException make(String message, ThrownObject thrown) {
    try {
      return (CppException) constructor.invokeExact(message, thrown.typeName(), (Thrown) thrown);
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
    return Traces.trim(
        of(type).make(what == 0 ? name : Memory.text(what), thrown).fillInStackTrace());
  }
}
