package org.cxxtract.internal.link;

import org.cxxtract.internal.callback.Trampolines;
import org.cxxtract.internal.life.Reaper;
import org.cxxtract.internal.loading.Libraries;
import org.cxxtract.internal.memory.LinkerThread;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.platform.PlatformName;
import org.cxxtract.internal.process.Deployment;
import org.cxxtract.internal.process.Preloading;
import org.cxxtract.internal.type.Failures;
import org.cxxtract.internal.type.Implementer;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;

/** The way into the binder for what has no object yet. It implements each interface once. */
public final class Bindings extends ClassValue<Implementation> implements Implementer {
  private static final Bindings ALL = new Bindings();

  static {
    NativeLibrary.implementer = ALL;
    if (!Deployment.IS_PERMANENT) {
      Deployment.loadAhead(Reaper.class, Failures.class);
    }
  }

  private Bindings() {}

  /** Returns an instance of a scope. Instances have no state, so one is as good as another. */
  public static Object scope(Class<?> scope) {
    if (!PlatformName.TARGETS.contains(PlatformName.CURRENT)) {
      refuseIfForOthers(Declaration.of(scope).library());
    }
    Implementation implementation;
    try {
      Declaration declaration = Declaration.of(scope);
      if (!declaration.isScope() || declaration.isClass()) {
        throw new IllegalArgumentException(scope.getName() + " has no @NativeScope");
      }
      implementation = implementation(scope);
      Preloading.whileLinkerIsBusy();
    } finally {
      LinkerThread.initializeFfm();
    }
    return implementation.instantiate();
  }

  /** On a system that the binder does not know, its first native call would fail less clearly. */
  private static void refuseIfForOthers(Declaration library) {
    if (library != null) {
      Libraries.refuseIfForOthers(library.type, library.libraryName());
    }
  }

  static NativeLibrary library(Class<?> type) {
    return NativeLibrary.of(type);
  }

  public static NativeType type(Class<?> type) {
    return NativeType.of(type);
  }

  static Implementation implementation(Class<?> type) {
    return ALL.get(type);
  }

  @Override
  protected Implementation computeValue(Class<?> type) {
    return new Implementation(Declaration.of(type));
  }

  @Override
  public ClassLoader newLoader(ClassLoader parent) {
    return new BindingLoader(parent);
  }

  @Override
  public Object instantiate(Class<?> type) {
    return get(type).instantiate();
  }

  @Override
  public Member methodIn(Class<?> code) {
    return code.getClassLoader() instanceof BindingLoader loader
        ? loader.targetOf(code.getName()).member()
        : null;
  }

  @Override
  public FunctionTable functions(Class<?> carrier) {
    return Trampolines.of(carrier);
  }
}
