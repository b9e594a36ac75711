package org.cxxtract.internal.callback;

import java.lang.invoke.MethodHandles;
import java.util.IdentityHashMap;
import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.metadata.Special;

/** Java lambdas that C++ can call. */
public final class Lambdas {
  /** How many open handles each has. */
  private static final IdentityHashMap<Object, Integer> PINNED = new IdentityHashMap<>();

  private static final Lock LOCK = new Lock();
  private static final ClassValue<Upcall[]> UPCALLS =
      new ClassValue<>() {
        @Override
        protected Upcall[] computeValue(Class<?> carrier) {
          NativeType type = NativeType.of(carrier);
          Upcall twin = upcallOf(type, true, null);
          Upcall upcall = upcallOf(type, false, twin);
          if (upcall == null) {
            throw new LinkageError(carrier.getName() + " has no method with @Upcall");
          }
          Upcalls.connect(type.library);
          return new Upcall[] {upcall};
        }
      };

  private Lambdas() {}

  private static Upcall upcallOf(NativeType carrier, boolean isOfBytes, Upcall twin) {
    for (Member member : carrier.declaration.members()) {
      if (member.callback() != null && member.is(Special.Kind.BYTES) == isOfBytes) {
        Class<?> functional = member.callback().functional();
        String name = isOfBytes ? "invokeBytes" : "invoke";
        Upcall upcall =
            new Upcall(member, carrier.library, MethodHandles.publicLookup(), functional, name);
        upcall.twin = twin;
        return upcall;
      }
    }
    return null;
  }

  static Upcall[] upcallsOf(NativeType carrier) {
    return UPCALLS.get(carrier.declaration.type);
  }

  /** Returns a target that calls a lambda, and holds it until C++ lets go. */
  public static long share(CppObject carrier, Object lambda) {
    Callee callee = new Callee(lambda, upcallsOf(NativeType.of(Wrapper.of(carrier))));
    callee.hold(lambda);
    callee.publish();
    return callee.target;
  }

  /** Returns the lambda that a target calls, or null. */
  public static Object find(long target) {
    Callee callee = Callee.of(target);
    return callee == null ? null : callee.receiver();
  }

  public static void pin(Object lambda) {
    try (var _ = LOCK.hold()) {
      PINNED.merge(lambda, 1, Integer::sum);
    }
  }

  public static void unpin(Object lambda) {
    try (var _ = LOCK.hold()) {
      PINNED.compute(lambda, (unused, count) -> count == 1 ? null : count - 1);
    }
  }

  static boolean isPinned(Object lambda) {
    try (var _ = LOCK.hold()) {
      return !PINNED.isEmpty() && PINNED.containsKey(lambda);
    }
  }
}
