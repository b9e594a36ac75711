package org.cxxtract.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * A flag that is set at most once, and that the JIT takes as a constant. It does what a {@code
 * SwitchPoint} does, without the classes that one generates at startup.
 */
public record Latch(MutableCallSite site, MethodHandle unset) {
  public Latch() {
    this(anyHandle("yield"));
  }

  private Latch(MethodHandle unset) {
    this(new MutableCallSite(unset), unset);
  }

  public boolean isSet() {
    return site.getTarget() != unset;
  }

  public void set() {
    if (!isSet()) {
      site.setTarget(anyHandle("onSpinWait"));
      MutableCallSite.syncAll(new MutableCallSite[] {site});
    }
  }

  /** It is only ever compared. */
  private static MethodHandle anyHandle(String name) {
    try {
      return MethodHandles.lookup()
          .findStatic(Thread.class, name, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(name, impossible);
    }
  }
}
