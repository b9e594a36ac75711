package org.cxxtract.internal.callback;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.cxxtract.internal.InvalidTextException;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeLibrary;

/** Calls one Java method with the slots that C++ gives. It is linked when first called. */
final class Upcall {
  private static final MethodType SHAPE =
      MethodType.methodType(void.class, Object.class, long.class, CallbackScope.class);

  private final Member member;
  private final NativeLibrary library;
  private final MethodHandles.Lookup lookup;
  private final Class<?> owner;
  private final String name;
  private Linked linked;

  /** For a lambda, the call to one of the subinterface that takes bytes; or null. */
  Upcall twin;

  private record Linked(Invoker invoker, boolean needsVisit) {}

  /** The member has the metadata, and the same parameters and result as the method to call. */
  Upcall(
      Member member,
      NativeLibrary library,
      MethodHandles.Lookup lookup,
      Class<?> owner,
      String name) {
    this.member = member;
    this.library = library;
    this.lookup = lookup;
    this.owner = owner;
    this.name = name;
  }

  void call(Callee callee, Object receiver, long slots) throws Throwable {
    if (twin != null && twin.owner.isInstance(receiver)) {
      twin.call(callee, receiver, slots);
      return;
    }
    Linked code = linked;
    if (code == null) {
      code = link();
      linked = code;
    }
    CallbackScope visit = code.needsVisit ? new CallbackScope() : null;
    try {
      code.invoker.invoke(receiver, slots, visit, callee);
    } catch (InvalidTextException invalid) {
      boolean isLambda = owner.isInterface();
      invalid.nameTwin(
          isLambda ? "a lambda of the type " + owner.getSimpleName() + "Bytes" : name + "Bytes");
      throw invalid;
    } finally {
      if (visit != null) {
        visit.end();
      }
    }
  }

  private Linked link() throws ReflectiveOperationException {
    MethodType type = member.methodType();
    MethodHandle handle = lookup.findVirtual(owner, name, type);
    handle = handle.asType(type.insertParameterTypes(0, Object.class));
    boolean needsVisit = false;
    int[] order = new int[1 + 2 * type.parameterCount()];
    for (int i = type.parameterCount() - 1; i >= 0; i--) {
      Argument argument = Argument.of(member, i, library);
      needsVisit |= argument.needsVisit();
      handle =
          MethodHandles.collectArguments(handle, 1 + i, argument.reader(type.parameterType(i)));
      order[1 + 2 * i] = 1;
      order[2 + 2 * i] = 2;
    }
    Class<?> returned = type.returnType();
    handle = MethodHandles.permuteArguments(handle, SHAPE.changeReturnType(returned), order);
    handle = MethodHandles.collectArguments(resultWriter(returned), 0, handle);
    handle = MethodHandles.permuteArguments(handle, Invoker.TYPE, 0, 1, 2, 3, 1);
    return new Linked(Invoker.of(handle), needsVisit);
  }

  /** Returns a handle that takes the method's result, if it has one, the callee and the slots. */
  private MethodHandle resultWriter(Class<?> returned) throws ReflectiveOperationException {
    MethodType type = MethodType.methodType(void.class, Object.class, Callee.class, long.class);
    if (returned.isPrimitive() && Result.isSlot(member)) {
      MethodHandle write =
          MethodHandles.lookup()
              .findStatic(Upcall.class, "writeSlot", type.changeParameterType(0, long.class));
      return MethodHandles.collectArguments(write, 0, Result.toSlot(member, returned, library));
    }
    MethodHandle give = MethodHandles.lookup().bind(Result.of(member, library), "give", type);
    return give.asType(type.changeParameterType(0, returned));
  }

  static void writeSlot(long result, Callee callee, long slots) {
    Memory.putLong(slots, result);
  }
}
