package org.cxxtract.internal.convert;

import java.util.Set;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.memory.Scratch;

/**
 * Takes one family of types between Java and C++. A bound method calls, in this order: {@link
 * #check}, {@link #hold} and {@link #lower} for each argument; the function; {@link #lift} for the
 * result and {@link #update} for each argument; the lifetime rules, on what those returned; {@link
 * #publish} and {@link #finish}; and whatever happens, {@link #release}.
 *
 * <p>Implementations are records, because the JIT takes the fields of a constant record as
 * constant.
 */
public interface Converter {
  /** Which of the steps a converter needs, so that a method has code for no others. */
  enum Trait {
    /** What {@link #hold} returns may be a handle, which must stay open during the call. */
    GUARDED,
    /** {@link #lower} uses scratch memory. */
    SCRATCH,
    /** It has {@link #update}. */
    UPDATES,
    /** It has {@link #release}. */
    RELEASES,
    /** Holding may move an object, so it waits until every argument has been checked. */
    LATE,
    /** The argument is a segment: its arena must stay open during the call, or it is copied. */
    SEGMENT,
    /** What {@link #hold} returns is a segment of the Java heap, which takes the slot's place. */
    PINNED,
    /** It has {@link #publish}, and as a holder stands for the object that comes back in it. */
    RETURNS_OBJECT,
    /** A const object makes the call const, if it has a const form. */
    MUTATES,
    /** As a result, it is a new wrapper that borrows nothing yet, or null for the slot 0. */
    VIEW,
    /** As a result, it is built in what {@link #reserve} returns. */
    IN_PLACE,
    /** As a result, it is written to what {@link #buffer} returns. */
    BUFFERED
  }

  /** The usual size of the buffer for a {@link Trait#BUFFERED} result. */
  long BUFFER_SIZE = 1024;

  Use use();

  default Set<Trait> traits() {
    return Set.of();
  }

  /** Returns the scalar that its slot holds, or null if that is an address. */
  default Scalar scalar() {
    return null;
  }

  /** Returns the scalar that its slot points at, or null. */
  default Scalar pointee() {
    return null;
  }

  /**
   * Returns whether one copy of an argument can serve both this and another, of the same pointee.
   */
  default boolean sharesCopyWith(Converter other) {
    return false;
  }

  /** Returns whether it is text, for which a negative length means "up to the terminator". */
  default boolean isText() {
    return false;
  }

  /** Refuses a {@link Trait#LATE} argument before anything has moved. */
  default void check(Object value) {}

  /** Checks an argument, and returns what stands for it during the call. */
  default Object hold(Object value) {
    return value;
  }

  /** Returns the slot for what is held. */
  default long lower(Object held, Scratch scratch) {
    throw use().unsupported("an argument");
  }

  /** Counts the elements behind a slot, for {@code @LengthOf}. */
  default long count(Object value, Object held, long slot) {
    return Long.MAX_VALUE;
  }

  /** Reads what the call wrote. Returns the handle of an object that came back, or null. */
  default Object update(Object value, Object held, long slot) {
    return null;
  }

  /** Stores what {@link #update} returned in the argument, now that it has its lifetime. */
  default void publish(Object held) {}

  /** Ends what {@link #hold} made, which is null if it did not return. */
  default void release(Object value, Object held) {}

  /** Returns new storage for an {@link Trait#IN_PLACE} result. */
  default Handle reserve() {
    throw use().unsupported("a plain value");
  }

  /** Returns the memory for a {@link Trait#BUFFERED} result. */
  default long buffer(Scratch scratch) {
    return scratch.allocate(BUFFER_SIZE);
  }

  /** Returns a view of a new array of zeroed objects, which Java owns. */
  default Object allocate(long length) {
    throw use().unsupported("a new array");
  }

  /**
   * Returns a result's handle, or for a copy its Java value.
   *
   * @param length the number of elements, or -1 if the metadata does not tell
   */
  default Object lift(long slot, long buffer, long length) {
    throw use().unsupported("a result");
  }

  /**
   * Does what {@link #lift} does for a {@linkplain Trait#VIEW view}, but leaves its generation for
   * the caller to note. The JIT would not inline both, and must in order to drop a passing view.
   */
  default Handle view(long address) {
    throw use().unsupported("a view");
  }

  /** Returns the Java value for what was lifted, now that it has its lifetime. */
  default Object finish(Object lifted) {
    return lifted;
  }

  /** Returns how many bytes it takes in memory. */
  default long size() {
    if (scalar() == null) {
      throw use().unsupported("an element");
    }
    return scalar().size;
  }

  /** Returns whether it has the same C++ type in memory as another. */
  default boolean sameLayout(Converter other) {
    return getClass() == other.getClass() && size() == other.size();
  }

  /** Reads a value from memory that an owner, which may be null, holds open. */
  default Object load(long address, Handle owner, long length) {
    if (scalar() == null) {
      throw use().unsupported("a field or element");
    }
    return lift(scalar().read(address), 0, -1);
  }

  /** Writes a value to memory, and has the owner keep what it points at. */
  default void store(long address, Object value, Handle owner) {
    if (scalar() == null) {
      throw use().unsupported("a field or element that can be assigned");
    }
    scalar().write(address, lower(value, null));
  }
}
