package org.cxxtract.internal.type;

import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;
import org.cxxtract.CppObject;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.metadata.Special;

/** A class's constructors, conversions and assignment, which the binder calls for itself. */
public final class SpecialMembers {

  private SpecialMembers() {}

  /** Returns an owned copy of an object. */
  public static Object copy(Wrapper object) {
    NativeType type = NativeType.of(object);
    MethodHandle constructor = find(type, Special.Kind.COPY);
    if (constructor != null) {
      return invoke(constructor, type.present(object));
    }
    if (!type.isPlain()) {
      throw new UnsupportedOperationException(type.name() + " has no copy constructor");
    }
    return copyBytes(object);
  }

  private static Wrapper copyBytes(Wrapper object) {
    NativeType type = NativeType.of(object);
    Wrapper copy = NativeType.wrap(type.prototype(), 0);
    Slabs.place(copy, type.size(), type.alignment());
    Life entered = Guard.enter(object);
    try {
      Memory.copy(object.address, copy.address, type.size());
      Borrowing.share(object, copy, true);
    } finally {
      Guard.exit(entered, object);
    }
    return copy;
  }

  /** Converts an object to a class as C++ would by itself. */
  public static Wrapper convert(Wrapper object, NativeType target) {
    MethodHandle conversion = find(target, NativeType.of(object).declaration);
    if (conversion == null) {
      throw new IllegalArgumentException(
          object.type.name() + " has no bound conversion to " + target.name());
    }
    return Wrapper.of(invoke(conversion, object));
  }

  /** Assigns to an object with its {@code operator=}. */
  public static void assign(Wrapper object, Object value) {
    MethodHandle assignment = find(NativeType.of(object), Special.Kind.ASSIGN);
    if (assignment == null) {
      throw new UnsupportedOperationException(object.type.name() + " has no assignment operator");
    }
    invoke(assignment.bindTo(object), value);
  }

  /** Calls a handle from one {@code Object} to another. */
  public static Object invoke(MethodHandle handle, Object argument) {
    try {
      return (Object) handle.invokeExact(argument);
    } catch (Throwable thrown) {
      throw Traces.unchecked(thrown);
    }
  }

  private static MethodHandle find(NativeType type, Object key) {

    Optional<MethodHandle> handle = type.specialMembers.get(key);
    if (handle == null) {
      Member member =
          key instanceof Declaration source
              ? conversion(source, type)
              : special(type, (Special.Kind) key);
      handle = Optional.ofNullable(member == null ? null : handleOf(member));
      type.specialMembers.put(key, handle);
    }
    return handle.orElse(null);
  }

  private static MethodHandle handleOf(Member member) {
    MethodHandle handle = member.genericHandle();
    return member.owner.isScope()
        ? handle.bindTo(NativeLibrary.implementer.instantiate(member.owner.type))
        : handle;
  }

  private static List<Member> staticsOf(NativeType type) {
    Class<?> statics = type.declaration.statics();
    return statics == null ? List.of() : Declaration.of(statics).members();
  }

  private static Member special(NativeType type, Special.Kind role) {
    boolean isCopy = role == Special.Kind.COPY;
    for (Member member : isCopy ? staticsOf(type) : type.declaration.members()) {
      if (member.is(role) && (!isCopy || member.type(-1).raw() == type.javaClass())) {
        return member;
      }
    }
    return null;
  }

  /**
   * Picks the constructor whose parameter is nearest to the source's class, or else an operator.
   */
  private static Member conversion(Declaration source, NativeType target) {
    Member best = null;
    for (Member member : staticsOf(target)) {
      if (member.isImplicit()
          && member.isNative()
          && member.parameterCount() == 1
          && member.type(-1).raw() == target.javaClass()
          && takesAsItIs(member, source.type)
          && (best == null || isCloser(member, best))) {
        best = member;
      }
    }
    for (Member member : source.allMembers()) {
      if (best == null
          && member.isImplicit()
          && member.parameterCount() == 0
          && target.declaration.type.isAssignableFrom(member.type(-1).raw())) {
        best = member;
      }
    }
    return best;
  }

  /** C++ applies only one conversion. */
  private static boolean takesAsItIs(Member member, Class<?> source) {
    Class<?> type = member.type(0).raw();
    return type.isAssignableFrom(source)
        && CppObject.class.isAssignableFrom(type)
        && Declaration.of(type).convertsTo() == null;
  }

  /** Between equals, one that takes a const object does not change or refuse its source. */
  private static boolean isCloser(Member member, Member best) {
    Class<?> type = member.type(0).raw();
    Class<?> bestType = best.type(0).raw();
    return type == bestType
        ? !best.takesConst() && member.takesConst()
        : bestType.isAssignableFrom(type);
  }
}
