package org.cxxtract.internal.link;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;

/** Links a whole binding at once. */
public final class Verifier {
  private static final int LISTED = 10;

  private Verifier() {}

  public static void verify(Class<?> member) {
    NativeLibrary library = NativeLibrary.of(member);
    library.symbols();
    Set<Class<?>> types = new LinkedHashSet<>(library.contents());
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
    if (declaration.note("NativeClass") != null) {
      NativeType bound = NativeType.of(type);
      bound.verify();
      bound.implementation().verify(failures);
    } else if (type.isInterface() && declaration.note("NativeScope") != null) {
      Scopes.implementation(type).verify(failures);
    }
  }
}
