package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.CppException;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.spi.Habits;
import org.cxxtract.internal.life.spi.ObjectType;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.meta.ClassInfo;
import org.cxxtract.internal.meta.Declaration;

/** A bound class at run time. */
public final class NativeType implements ObjectType {
  private static final ClassValue<NativeType> ALL =
      new ClassValue<>() {
        @Override
        protected NativeType computeValue(Class<?> type) {
          return CppException.class.isAssignableFrom(type)
              ? get(ExceptionClass.nativeInterface(type))
              : new NativeType(Declaration.of(type));
        }
      };

  public final Declaration declaration;
  public final NativeLibrary library;
  public final ClassInfo info;

  /** By their role, or for a conversion to this class by the class that it is from. */
  final Map<Object, Optional<MethodHandle>> specialMembers = new ConcurrentHashMap<>();

  /** For an exception class, once one has been made. */
  volatile MethodHandle exceptionConstructor;

  private final long size;
  private final boolean isPlain;
  private final boolean isPolymorphic;
  private final boolean isException;
  private final Habits habits = new Habits();
  private ObjectType family;
  private volatile List<ObjectType> makers;
  private volatile Ancestor[] ancestors;
  private volatile Destructor destructor;

  private volatile Wrapper prototype;
  private volatile DynamicTypes dynamicTypes;

  /**
   * The way to a base: by an offset, and then perhaps by a stub to a virtual base, and on from it.
   */
  private record Ancestor(NativeType type, long offset, Stub upcast, Ancestor rest) {
    long locate(long address) {
      return upcast == null ? address + offset : rest.locate(upcast.call(address + offset));
    }
  }

  /** A stub of one argument. */
  private record Stub(NativeLibrary library, MemorySegment function) implements Destructor {
    long call(long argument) {
      return Failures.call(library, function, argument);
    }

    @Override
    public void destroy(long address) {
      call(address);
    }

    @Override
    public long stub() {
      return function.address();
    }
  }

  private record BaseDestructor(Ancestor base, Destructor destructor) implements Destructor {
    @Override
    public void destroy(long address) {
      destructor.destroy(base.locate(address));
    }
  }

  private NativeType(Declaration declaration) {
    this.declaration = declaration;
    info = declaration.classInfo();
    library = NativeLibrary.of(declaration.type);
    size = info.size();
    isPlain = info.isPlain();
    isPolymorphic = !info.typeInfo().isEmpty();
    isException =
        declaration.type.getName().endsWith(ExceptionClass.NATIVE)
            && CppException.class.isAssignableFrom(declaration.type.getDeclaringClass());
  }

  public static NativeType of(Class<?> type) {
    return ALL.get(type);
  }

  public static NativeType of(Wrapper wrapper) {
    return (NativeType) wrapper.type;
  }

  @Override
  public String name() {
    return info.name();
  }

  @Override
  public long size() {
    return size;
  }

  public long alignment() {
    return info.alignment() == 0 ? Heap.ALIGNMENT : info.alignment();
  }

  @Override
  public boolean isPlain() {
    return isPlain;
  }

  @Override
  public boolean sharesItself() {
    return declaration.sharedBy() != null;
  }

  @Override
  public boolean isHeapWatched() {
    return library.isHeapWatched();
  }

  @Override
  public boolean isPolymorphic() {
    return isPolymorphic;
  }

  /** Returns whether users see a {@link CppException} in its place. */
  public boolean isException() {
    return isException;
  }

  /** Returns what {@code type_info::name} gives for it. */
  String mangledName() {
    return isPolymorphic ? info.typeInfo() : info.mangled();
  }

  /** Returns the type that signatures have for it. */
  Class<?> javaClass() {
    return isException ? declaration.type.getDeclaringClass() : declaration.type;
  }

  /** Returns what users see for a wrapper, or null, that has come from C++ as this class. */
  public Object present(Object wrapper) {
    if (wrapper == null) {
      return null;
    }
    Wrapper object = (Wrapper) wrapper;
    return isException ? ExceptionClass.around(object) : SubclassLink.identify(object);
  }

  /** Returns an instance with no object behind it, from which to make others. */
  public Wrapper prototype() {
    Wrapper known = prototype;
    if (known == null) {
      known = (Wrapper) NativeLibrary.implementer.instantiate(declaration.type);
      known.type = this;
      if (known instanceof Carrier) {
        Lease nothing = Lease.open();
        nothing.end("it is a prototype, with no object behind it");
        nothing.lendTo(known);
      }
      prototype = known;
    }
    return known;
  }

  /** Wraps an address as exactly the class of a prototype. */
  public static Wrapper wrap(Wrapper prototype, long address) {
    Wrapper wrapper = prototype.blank$();
    wrapper.type = prototype.type;
    wrapper.address = address;
    return wrapper;
  }

  /** Wraps a pointer to this class as the most derived class that is bound. */
  public Wrapper wrapDynamic(long address) {
    if (!isPolymorphic) {
      return wrap(prototype(), address);
    }
    DynamicTypes known = dynamicTypes;
    if (known == null) {
      known = new DynamicTypes(this);
      dynamicTypes = known;
    }
    return known.wrap(address);
  }

  @Override
  public boolean derivesFrom(ObjectType other) {
    return other == this || ancestor(other) != null;
  }

  @Override
  public ObjectType family() {
    ObjectType known = family;
    if (known == null) {
      var bases = declaration.bases();
      known = bases.isEmpty() ? this : of(bases.getFirst().type()).family();
      family = known;
    }
    return known;
  }

  @Override
  public Habits habits() {
    return habits;
  }

  @Override
  public boolean hasMaker() {
    return !makers().isEmpty();
  }

  @Override
  public boolean outlives(ObjectType other) {
    List<ObjectType> ofOther = ((NativeType) other).makers();
    return !ofOther.isEmpty()
        && (makers().isEmpty() ? ofOther.contains(family()) : !makers().contains(other.family()));
  }

  /** Lists the families through which objects of this class or its bases are destroyed. */
  private List<ObjectType> makers() {
    List<ObjectType> known = makers;
    if (known == null) {
      known = new ArrayList<>();
      for (Class<?> maker : declaration.madeBy()) {
        known.add(of(maker).family());
      }
      for (ClassInfo.Base base : declaration.bases()) {
        known.addAll(of(base.type()).makers());
      }
      makers = known;
    }
    return known;
  }

  @Override
  public long upcast(long address, ObjectType base) {
    Ancestor ancestor = ancestor(base);
    if (ancestor == null) {
      throw new ClassCastException(name() + " does not derive from " + base.name());
    }
    return ancestor.locate(address);
  }

  /** Returns the offset of a base, or -1 if it is not a constant. */
  public long offsetOf(NativeType base) {
    Ancestor ancestor = ancestor(base);
    return ancestor == null || ancestor.upcast != null ? -1 : ancestor.offset;
  }

  private Ancestor ancestor(ObjectType type) {
    for (Ancestor ancestor : ancestors()) {
      if (ancestor.type == type) {
        return ancestor;
      }
    }
    return null;
  }

  /** Lists this class and its bases, each once. A direct base wins over an indirect one. */
  private Ancestor[] ancestors() {
    Ancestor[] known = ancestors;
    if (known == null) {
      Map<NativeType, Ancestor> all = new LinkedHashMap<>();
      all.put(this, new Ancestor(this, 0, null, null));
      for (ClassInfo.Base base : declaration.bases()) {
        NativeType direct = of(base.type());
        for (Ancestor next : direct.ancestors()) {
          if (next.type == direct || !all.containsKey(next.type)) {
            all.put(next.type, through(base, next));
          }
        }
      }
      known = all.values().toArray(new Ancestor[0]);
      ancestors = known;
    }
    return known;
  }

  private Ancestor through(ClassInfo.Base base, Ancestor next) {
    return base.upcast().isEmpty()
        ? new Ancestor(next.type, base.offset() + next.offset, next.upcast, next.rest)
        : new Ancestor(next.type, 0, new Stub(library, library.find(base.upcast())), next);
  }

  @Override
  public Destructor destructor() {
    if (destructor == null) {
      destructor = findDestructor();
    }
    return destructor;
  }

  private Destructor findDestructor() {
    if (!info.free().isEmpty()) {
      return library.freeWith(info.free());
    }
    if (!info.destroy().isEmpty()) {
      return new Stub(library, library.find(info.destroy()));
    }
    // A class with a hidden destructor can still be deleted through a base's virtual one.
    for (Ancestor base : ancestors()) {
      if (base.type != this && base.type.isPolymorphic && base.type.destructor() != null) {
        return new BaseDestructor(base, base.type.destructor());
      }
    }
    return null;
  }

  @Override
  public long allocateForCpp() {
    return library.hasStubs() && !info.destroy().isEmpty()
        ? Heap.checked(library.callSupport("cxxtract_new", size, alignment()), size)
        : library.allocate(size);
  }

  /** Links what the class needs besides its methods. */
  public void verify() {
    destructor();
    ancestors();
  }
}
