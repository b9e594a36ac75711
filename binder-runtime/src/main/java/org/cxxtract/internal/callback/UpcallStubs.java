package org.cxxtract.internal.callback;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cxxtract.internal.process.Deployment;

/** C functions that call the binder. C++ may call one at any time, so none is ever freed. */
public final class UpcallStubs {
  @SuppressWarnings("ModifiedButNotUsed") // It is there for the collector.
  private static final List<MethodHandle> TARGETS = new CopyOnWriteArrayList<>();

  private UpcallStubs() {}

  /**
   * Returns the address of a function that calls a static method of some slots.
   *
   * @param undeployed its result once this copy of the runtime has been unloaded
   */
  @SuppressWarnings("restricted")
  public static long of(MethodHandles.Lookup owner, String method, int slots, long undeployed) {
    MemoryLayout[] layouts =
        Collections.nCopies(slots, ValueLayout.JAVA_LONG).toArray(new MemoryLayout[0]);
    FunctionDescriptor type = FunctionDescriptor.of(ValueLayout.JAVA_LONG, layouts);
    try {
      MethodHandle target = owner.findStatic(owner.lookupClass(), method, type.toMethodType());
      if (!Deployment.IS_PERMANENT) {
        TARGETS.add(target);
        target = weakly(target, undeployed);
      }
      return Linker.nativeLinker().upcallStub(target, type, Arena.global()).address();
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(method, impossible);
    }
  }

  /** A stub holds its handle for good, so this one is made of the JDK's classes alone. */
  private static MethodHandle weakly(MethodHandle target, long otherwise)
      throws ReflectiveOperationException {
    MethodHandles.Lookup jdk = MethodHandles.publicLookup();
    MethodType type = target.type().insertParameterTypes(0, Object.class);
    MethodHandle choice =
        MethodHandles.guardWithTest(
            jdk.findStatic(
                Objects.class, "nonNull", MethodType.methodType(boolean.class, Object.class)),
            MethodHandles.exactInvoker(target.type()).asType(type),
            MethodHandles.dropArguments(
                MethodHandles.constant(long.class, otherwise), 0, type.parameterList()));
    return MethodHandles.foldArguments(
        choice, jdk.bind(new WeakReference<>(target), "get", MethodType.methodType(Object.class)));
  }
}
