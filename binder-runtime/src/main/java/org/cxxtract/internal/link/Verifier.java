package org.cxxtract.internal.link;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.type.NativeLibrary;

/** Links a whole binding at once. */
public final class Verifier {
  private static final int LISTED = 10;

  private Verifier() {}

  public static void verify(Class<?> member) {
    NativeLibrary library = Bindings.library(member);
    library.symbols();
    Set<Class<?>> types = new LinkedHashSet<>(Declaration.of(library.anchor).contents());
    types.add(member);
    List<Throwable> failures = new ArrayList<>();
    for (Class<?> type : types) {
      try {
        verifyType(type, failures);
      } catch (LinkageError | RuntimeException failure) {
        failures.add(new LinkageError(type.getName() + ": " + failure.getMessage(), failure));
      }
    }
    if (!failures.isEmpty()) {
      StringBuilder message = new StringBuilder();
      message.append(failures.size()).append(" API points of ").append(library.name());
      message.append(" do not link:");
      for (Throwable failure : failures.subList(0, Math.min(LISTED, failures.size()))) {
        message.append("\n  ").append(failure.getMessage());
      }
      throw new LinkageError(message.toString(), failures.getFirst().getCause());
    }
  }

  private static void verifyType(Class<?> type, List<Throwable> failures) {
    Declaration declaration = Declaration.of(type);
    if (declaration.isClass()) {
      Bindings.type(type).verify();
    }
    if (declaration.isClass() || (type.isInterface() && declaration.isScope())) {
      Bindings.implementation(type).verify(failures);
    }
  }
}
