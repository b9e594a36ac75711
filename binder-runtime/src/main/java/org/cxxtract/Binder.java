package org.cxxtract;

import org.cxxtract.internal.link.Bindings;
import org.cxxtract.internal.link.Verifier;
import org.cxxtract.internal.memory.LinkerThread;

/** Implements the interfaces of a binding from their annotations. */
public final class Binder {
  private Binder() {}

  /**
   * Returns an implementation of an interface that has {@code @NativeScope}. Each method is linked
   * when it is first called.
   *
   * @throws IllegalArgumentException if it is not such an interface, or is not public
   */
  public static <T> T bind(Class<T> scope) {
    LinkerThread.start();
    return scope.cast(Bindings.scope(scope));
  }

  /**
   * Links every API point of a binding now, so that no later call can fail to link.
   *
   * @param member any class or interface of the binding
   * @throws LinkageError naming what does not link
   */
  public static void verify(Class<?> member) {
    Verifier.verify(member);
  }
}
