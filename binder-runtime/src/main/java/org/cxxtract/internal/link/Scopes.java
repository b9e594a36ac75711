package org.cxxtract.internal.link;

import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.type.NativeLibrary;

/** The implementations of {@code @NativeScope} interfaces. */
public final class Scopes {
  private static final ClassValue<Implementation> IMPLEMENTATIONS =
      new ClassValue<>() {
        @Override
        protected Implementation computeValue(Class<?> scope) {
          Declaration declaration = Declaration.of(scope);
          if (declaration.note("NativeScope") == null) {
            throw new IllegalArgumentException(scope.getName() + " has no @NativeScope");
          }
          return new Implementation(declaration, NativeLibrary.of(scope), null);
        }
      };

  private Scopes() {}

  static Implementation implementation(Class<?> scope) {
    return IMPLEMENTATIONS.get(scope);
  }

  /** Returns an instance. Instances have no state, so one is as good as another. */
  public static Object instance(Class<?> scope) {
    Downcalls.prepare();
    return implementation(scope).instantiate();
  }
}
