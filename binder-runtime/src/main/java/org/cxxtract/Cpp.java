package org.cxxtract;

import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import java.util.function.Consumer;
import org.cxxtract.internal.convert.Elements;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.TerminatedArrays;
import org.cxxtract.internal.convert.Texts;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.link.Bindings;
import org.cxxtract.internal.link.FieldRefs;
import org.cxxtract.internal.type.Casts;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.type.SpecialMembers;
import org.cxxtract.internal.view.Cells;

/** Operations on C++ objects. They are here so as to take no name from a bound class. */
public final class Cpp {
  private Cpp() {}

  /**
   * Makes Java the owner of a borrowed object: closing it, or dropping it, deletes it. It keeps
   * what it borrowed from alive, and is destroyed before that. It does nothing to a pointer that
   * came as Java's own.
   *
   * @return the argument, which may be null
   * @throws IllegalStateException if Java has made it, taken it or freed it, or if it is a member,
   *     an element or a reference
   */
  public static <T extends CppObject> T own(T object) {
    if (object != null && !Ownership.cameOwned(Wrapper.of(object))) {
      Wrapper wrapper = Wrapper.of(object);
      Destructor destructor = wrapper.type.destructor();
      if (destructor == null) {
        throw new IllegalArgumentException(
            wrapper.type.name()
                + " has no destructor that Java can call: name the function that frees it,"
                + " as in Cpp.own(handle, Globals::free_handle)");
      }
      Ownership.checkDeletable(wrapper);
      Ownership.claim(wrapper, destructor);
    }
    return object;
  }

  /**
   * Makes Java the owner of a borrowed object that a function frees, as in {@code Cpp.own(db,
   * Globals::sqlite3_close)}.
   *
   * @return the first argument, which may be null
   */
  @SuppressWarnings("unchecked")
  public static <T extends CppObject> T own(T object, Consumer<? super T> free) {
    Objects.requireNonNull(free, "free");
    if (object != null) {
      Wrapper wrapper = Wrapper.of(object);
      Wrapper prototype = NativeType.of(wrapper).prototype();
      Ownership.claim(wrapper, address -> free.accept((T) NativeType.wrap(prototype, address)));
    }
    return object;
  }

  /**
   * Gives an object to C++, which is then to delete it. Java can go on using it until then, and
   * closing it does nothing. A plain value moves to an address that C++ can delete, and the views
   * that were taken of it before throw.
   *
   * @return the argument, which may be null
   */
  public static <T extends CppObject> T release(T object) {
    if (object != null) {
      Wrapper wrapper = Wrapper.of(object);
      Life entered = Guard.enter(wrapper);
      try {
        Ownership.checkNotKeptValue(wrapper);
        Ownership.release(wrapper, null);
      } finally {
        Guard.exit(entered, wrapper);
      }
    }
    return object;
  }

  /**
   * Closes an owned object, also one that is not {@link CppCloseable}, such as a C handle.
   *
   * @throws IllegalStateException if Java only borrows it
   */
  public static void close(CppObject object) {
    if (object != null) {
      Closing.close(Wrapper.of(object));
    }
  }

  /**
   * Returns an owned copy, made by the copy constructor of the object's most derived bound class.
   *
   * @throws UnsupportedOperationException if that class cannot be copied
   */
  @SuppressWarnings("unchecked")
  public static <T extends CppObject> T copy(T object) {
    return (T) SpecialMembers.copy(wrapperOf(object));
  }

  /**
   * Views an object as a base or as a derived class. A cast to a class that C++ cannot check, one
   * without virtual methods or type information, is as trusting as {@code static_cast}. One between
   * C's structs is as trusting as C's.
   *
   * @return a view that borrows from the object, the object itself, or null for null
   * @throws ClassCastException if the object is known not to be of that class
   */
  public static <T extends CppObject> T cast(CppObject object, Class<T> type) {
    if (object == null || type.isInstance(object)) {
      return type.cast(object);
    }
    return type.cast(Casts.cast(Wrapper.of(object), NativeType.of(type)));
  }

  /**
   * Returns the object of a class at the start of a segment, such as a {@code void*} from C++. The
   * caller vouches that one is there. The result throws once the segment's arena is closed.
   *
   * @return a borrowed object, or null for null
   */
  public static <T extends CppObject> T cast(MemorySegment segment, Class<T> type) {
    return type.cast(Casts.view(segment, Bindings.type(type)));
  }

  /**
   * Returns a managed pointer to a field, as in {@code Ref.OfInt x = Cpp.field(point, "x")}.
   *
   * @param <R> {@link Ref} or its primitive form, whichever suits the field
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <R> R field(CppObject object, String name) {
    return (R) FieldRefs.of(wrapperOf(object), name);
  }

  /**
   * Returns the elements that a pointer from C++ leads to, such as a row with nulls within. If
   * nothing tells their number, the caller vouches for it.
   *
   * @throws IllegalArgumentException if it does not point into native memory
   */
  public static <T> CppArray<T> array(Ref<T> pointer, long length) {
    if (Objects.requireNonNull(pointer, "pointer") instanceof Elements<T> elements) {
      return elements.slice(0, length);
    }
    throw new IllegalArgumentException("this Ref does not point into native memory");
  }

  /**
   * Returns an object's address, or 0 for null. The number does not keep the object alive.
   *
   * @throws IllegalStateException if it is closed
   */
  public static long address(CppObject object) {
    return object == null ? 0 : Guard.checkOpen(Wrapper.of(object)).address;
  }

  /** Returns a segment over an object's bytes. It keeps the object alive, and closes with it. */
  public static MemorySegment segment(CppObject object) {
    Wrapper wrapper = wrapperOf(object);
    return SegmentScopes.segment(wrapper, wrapper.type.size());
  }

  /**
   * Returns the pointer that C wrote to a reference in the last call that it was passed to, such as
   * the address of a message that the caller has to free. Its size is not known.
   *
   * @return null if C wrote null, or wrote no text
   * @throws IllegalStateException if a rule has made Java free it already
   */
  public static MemorySegment segment(Ref<?> reference) {
    long address;
    if (Objects.requireNonNull(reference, "reference") instanceof Cells<?> cells) {
      address = cells.pointer;
    } else if (reference instanceof Elements<?> view && view.element instanceof PointerConverter) {
      address = view.slice(0, 1).asSegment().get(ValueLayout.JAVA_LONG_UNALIGNED, 0);
    } else {
      throw new IllegalArgumentException("this Ref does not hold a pointer from C++");
    }
    if (address == Cells.FREED && reference instanceof Cells) {
      throw new IllegalStateException("Java has freed this text already, as a rule tells it to");
    }
    return address == 0 ? null : MemorySegment.ofAddress(address);
  }

  /**
   * Returns the first bytes behind a pointer from C++. If its size is not known, the caller vouches
   * for them.
   *
   * @return null for null
   * @throws IndexOutOfBoundsException if the segment is known to be shorter
   */
  @SuppressWarnings("restricted")
  public static MemorySegment segment(MemorySegment pointer, long size) {
    if (pointer == null || (pointer.isNative() && pointer.address() == 0)) {
      return null;
    }
    boolean isUnsized = pointer.isNative() && pointer.byteSize() == 0 && size >= 0;
    return isUnsized ? pointer.reinterpret(size) : pointer.asSlice(0, size);
  }

  /**
   * Returns the UTF-8 text in a segment, such as a {@code char*} from C++, up to its terminator or
   * the segment's end. It frees nothing.
   *
   * @return null for null
   * @throws IllegalStateException if it is not UTF-8
   */
  public static String text(MemorySegment segment) {
    return Texts.text(segment);
  }

  /** The same for text in any encoding. */
  public static byte[] textBytes(MemorySegment segment) {
    return Texts.bytes(segment);
  }

  /**
   * Copies plain structs into a new array that ends in a zeroed one, as C takes a table that has no
   * count. The array keeps what they keep.
   *
   * @return its first element, to pass for the pointer
   */
  @SafeVarargs
  @SuppressWarnings({"unchecked", "varargs"})
  public static <T extends CppObject> T terminated(T... elements) {
    NativeType type =
        elements.length > 0
            ? NativeType.of(wrapperOf(elements[0]))
            : Bindings.type(elements.getClass().componentType());
    return (T) new TerminatedArrays(type, Converters.ofStored(type)).make(elements);
  }

  /**
   * Returns the structs from this one up to the first whose bytes are all zero. Where C++ made the
   * array, the caller vouches that there is one.
   */
  public static <T extends CppObject> CppArray<T> untilZeroed(T first) {
    Wrapper wrapper = wrapperOf(first);
    NativeType type = NativeType.of(wrapper);
    return new TerminatedArrays(type, Converters.ofStored(type)).read(wrapper);
  }

  /** Returns {@code errno} as this thread's last call of a C function set it, or else 0. */
  public static int errno() {
    long offset =
        Linker.Option.captureStateLayout()
            .byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    return ThreadState.callState().get(ValueLayout.JAVA_INT, offset);
  }

  private static Wrapper wrapperOf(CppObject object) {
    return Wrapper.of(Objects.requireNonNull(object, "object"));
  }
}
