package org.cxxtract.internal.type;

import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.CppObject;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Slabs;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.link.Scopes;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.RawAnnotation;

/** Constructors, conversions and assignment, which the binder calls for itself. */
public final class SpecialMembers {
  private static final ClassValue<Map<Key, Optional<MethodHandle>>> FOUND =
      new ClassValue<>() {
        @Override
        protected Map<Key, Optional<MethodHandle>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private enum Purpose {
    COPY,
    CONVERT,
    ASSIGN
  }

  private record Key(Purpose purpose, Class<?> source) {
    @Override
    public boolean equals(Object object) {
      return object instanceof Key other && purpose == other.purpose && source == other.source;
    }

    @Override
    public int hashCode() {
      return source.hashCode() + purpose.hashCode();
    }
  }

  private SpecialMembers() {}

  /** Returns an owned copy of an object. */
  public static Object copy(Wrapper object) {
    NativeType type = NativeType.of(object);
    Optional<MethodHandle> constructor = find(Purpose.COPY, type, type.javaClass());
    if (constructor.isPresent()) {
      return invoke(constructor.get(), type.present(object));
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
    Optional<MethodHandle> conversion =
        find(Purpose.CONVERT, target, NativeType.of(object).declaration.type);
    if (conversion.isEmpty()) {
      throw new IllegalArgumentException(
          object.type.name() + " has no bound conversion to " + target.name());
    }
    return Wrapper.of(invoke(conversion.get(), object));
  }

  /** Assigns to an object with its {@code operator=}. */
  public static void assign(Wrapper object, Object value) {
    NativeType type = NativeType.of(object);
    Optional<MethodHandle> assignment = find(Purpose.ASSIGN, type, type.javaClass());
    if (assignment.isEmpty()) {
      throw new UnsupportedOperationException(type.name() + " has no assignment operator");
    }
    invoke(assignment.get().bindTo(object), value);
  }

  /** Calls a handle from one {@code Object} to another. */
  public static Object invoke(MethodHandle handle, Object argument) {
    try {
      return (Object) handle.invokeExact(argument);
    } catch (Throwable thrown) {
      throw Traces.unchecked(thrown);
    }
  }

  private static Optional<MethodHandle> find(Purpose purpose, NativeType type, Class<?> source) {
    Map<Key, Optional<MethodHandle>> found = FOUND.get(type.declaration.type);
    Key key = new Key(purpose, source);
    Optional<MethodHandle> handle = found.get(key);
    if (handle == null) {
      handle = Optional.ofNullable(search(purpose, type, source));
      found.put(key, handle);
    }
    return handle;
  }

  private static MethodHandle search(Purpose purpose, NativeType type, Class<?> source) {
    if (purpose == Purpose.ASSIGN) {
      Member assignment = closest(type.declaration, purpose, source, null);
      return assignment == null ? null : assignment.genericHandle();
    }
    Class<?> statics = type.statics();
    Member constructor =
        statics == null
            ? null
            : closest(Declaration.of(statics), purpose, source, type.javaClass());
    if (constructor != null) {
      return constructor.genericHandle().bindTo(Scopes.instance(statics));
    }
    return purpose == Purpose.CONVERT ? conversionOperator(source, type.declaration.type) : null;
  }

  /** Picks the method of one parameter whose type is nearest to the source's. */
  private static Member closest(
      Declaration scope, Purpose purpose, Class<?> source, Class<?> result) {
    Member best = null;
    for (Member member : scope.members()) {
      if (member.parameterCount() == 1
          && serves(member, purpose, source)
          && (result == null || member.type(-1).raw() == result)
          && member.type(0).raw().isAssignableFrom(source)
          && (best == null || isCloser(member, best))) {
        best = member;
      }
    }
    return best;
  }

  /** Between equals, one that takes a const object does not change or refuse its source. */
  private static boolean isCloser(Member member, Member best) {
    Class<?> type = member.type(0).raw();
    Class<?> bestType = best.type(0).raw();
    return type == bestType
        ? !takesConst(best) && takesConst(member)
        : bestType.isAssignableFrom(type);
  }

  private static boolean takesConst(Member member) {
    RawAnnotation as = member.note(0, "As");
    CppType type = CppType.parse(as == null || as.text("value").isEmpty() ? "T" : as.text("value"));
    return type.isBase() || (type.isReference() && type.isTargetConst());
  }

  private static boolean serves(Member member, Purpose purpose, Class<?> source) {
    if (member.operation() == null) {
      return false;
    }
    return switch (purpose) {
      case CONVERT -> member.note("Implicit") != null && acceptsObjects(member);
      case COPY -> member.name().equals("create") && copies(member, source);
      case ASSIGN -> member.name().equals("assign") && copies(member, source);
    };
  }

  private static boolean acceptsObjects(Member member) {
    Class<?> type = member.type(0).raw();
    // C++ applies only one conversion.
    return CppObject.class.isAssignableFrom(type)
        && Declaration.of(type).note("ConvertsTo") == null;
  }

  private static boolean copies(Member member, Class<?> source) {
    Class<?> type = member.type(0).raw();
    RawAnnotation converts = type.isInterface() ? Declaration.of(type).note("ConvertsTo") : null;
    return (type == source || (converts != null && converts.type("value") == source))
        && takesConst(member);
  }

  private static MethodHandle conversionOperator(Class<?> source, Class<?> target) {
    for (Declaration declaration : Declaration.of(source).hierarchy()) {
      for (Member member : declaration.members()) {
        if (member.parameterCount() == 0
            && member.note("Implicit") != null
            && target.isAssignableFrom(member.type(-1).raw())) {
          return member.genericHandle();
        }
      }
    }
    return null;
  }
}
