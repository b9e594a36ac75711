package org.cxxtract.internal.meta;

import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.metadata.Restructures;
import org.cxxtract.metadata.Special;

/**
 * The versions of the metadata. Format 1 left to names what format 2 says in annotations, and this
 * is the one place that reads those names.
 */
final class Format {
  private static final int OLDEST = 1;
  private static final int NEWEST = 2;

  private Format() {}

  /** Refuses a library whose annotations may mean something else. */
  static void check(RawAnnotation library) {
    int format = library.integer("format", OLDEST);
    if (format < OLDEST || format > NEWEST) {
      throw new LinkageError(
          ("the binding %s has metadata format %d, and this cxxtract-runtime reads formats %d to"
                  + " %d: use the runtime of the cxxtract that made it")
              .formatted(library.text("value"), format, OLDEST, NEWEST));
    }
  }

  /** An interface that names no library may be inherited into a binding of any format. */
  private static boolean isOld(Declaration declaration) {
    Declaration library = declaration.library();
    return library == null || library.find("Library").integer("format", OLDEST) == OLDEST;
  }

  static boolean impliesVector(Declaration declaration, String name, long size) {
    return name.startsWith("std::vector<") && size == 3 * Long.BYTES && isOld(declaration);
  }

  /** Returns the change that a carrier's call makes, going by its name, or null. */
  static MethodInfo.Change impliedChange(Member member) {
    Restructures.Kind kind =
        switch (member.name()) {
          case "append" -> isOfContainer(member) ? Restructures.Kind.APPEND : null;
          case "splice" -> isOfContainer(member) ? Restructures.Kind.INSERT : null;
          case "erase" -> isOfContainer(member) ? Restructures.Kind.ERASE : null;
          case "swapIn" -> isOfContainer(member) ? Restructures.Kind.CLEAR : null;
          case "replace" ->
              UniquePointer.class.isAssignableFrom(member.owner.type)
                  ? Restructures.Kind.RESET
                  : null;
          default -> null;
        };
    return kind != null && isOld(member.owner) ? new MethodInfo.Change(kind, 0, 1) : null;
  }

  /** Returns whether a method has a role, going by its name. */
  static boolean implies(Member member, Special.Kind role) {
    boolean fits =
        switch (member.name()) {
          case "create" -> role == Special.Kind.COPY && isBestCopy(member, member.type(-1).raw());
          case "assign" ->
              role == Special.Kind.ASSIGN && isBestCopy(member, classOf(member.owner.type));
          case "equals" ->
              role == Special.Kind.EQUALS && member.signature().equals("equals(Ljava/lang/Object;");
          case "get" -> role == Special.Kind.ELEMENT && isOfContainer(member);
          default -> role == Special.Kind.BYTES && member.name().endsWith("Bytes");
        };
    return fits && isOld(member.owner);
  }

  private static boolean isOfContainer(Member member) {
    return ContainerCarrier.class.isAssignableFrom(member.owner.type);
  }

  /** The methods of an exception class are in an interface within it. */
  private static Class<?> classOf(Class<?> owner) {
    return owner.getName().endsWith("$Native$") ? owner.getDeclaringClass() : owner;
  }

  /** An overload that takes the class itself wins over one that takes what converts to it. */
  private static boolean isBestCopy(Member member, Class<?> type) {
    for (Member other : member.owner.members()) {
      if (other.name().equals(member.name()) && copied(other) == type) {
        return other == member;
      }
    }
    Class<?> taken = copied(member);
    return taken != null && taken.isInterface() && Declaration.of(taken).convertsTo() == type;
  }

  /** Returns the type of a method's only parameter if it leaves that as it is, and else null. */
  private static Class<?> copied(Member member) {
    return member.isNative() && member.parameterCount() == 1 && member.takesConst()
        ? member.type(0).raw()
        : null;
  }
}
