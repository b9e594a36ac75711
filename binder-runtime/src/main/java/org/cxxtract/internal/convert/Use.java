package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.type.NativeLibrary;

/**
 * What the metadata says of one parameter, result or field, besides its types.
 *
 * @param label names it in messages
 * @param nonNull whether null is refused even for a pointer
 * @param retained whether C++ or a result may point at it after the call
 * @param lends whether a result may point into it
 * @param admitsConst whether the call has a const form to turn to
 * @param counted whether another parameter gives its length
 * @param owned whether Java owns the pointer that comes back
 * @param free the C function that frees that pointer, or null
 * @param named what {@code T} stands for if the Java type does not name it, or null
 * @param carrier its carrier's interface, or null
 */
public record Use(
    String label,
    NativeLibrary library,
    Place place,
    boolean nonNull,
    boolean retained,
    boolean lends,
    boolean admitsConst,
    boolean counted,
    boolean owned,
    Destructor free,
    Class<?> named,
    Class<?> carrier) {

  /** Where a value is. */
  public enum Place {
    ARGUMENT,
    RESULT,
    MEMORY
  }

  /** Returns a use with nothing special about it. */
  public static Use plain(String label, NativeLibrary library) {
    return new Use(
        label, library, Place.ARGUMENT, false, false, false, false, false, false, null, null, null);
  }

  /** Returns the same use of a value that C++ may point at after the call. */
  public Use kept() {
    return new Use(
        label,
        library,
        place,
        nonNull,
        true,
        lends,
        admitsConst,
        counted,
        owned,
        free,
        named,
        carrier);
  }

  /** Returns the use of what this points at. */
  public Use element() {
    String inner = "an element of " + label;
    // Of an out-parameter Java owns what comes back in it, but of a result only the array.
    boolean isOwned = owned && place == Place.ARGUMENT;
    Destructor frees = isOwned ? free : null;
    return new Use(
        inner,
        library,
        Place.MEMORY,
        false,
        true,
        false,
        false,
        false,
        isOwned,
        frees,
        named,
        carrier);
  }

  /** Returns whether a value is null, and throws if it may not be. */
  public boolean isNull(Object value, boolean isPointer) {
    if (value == null && (nonNull || !isPointer)) {
      throw new NullPointerException(label + " must not be null");
    }
    return value == null;
  }

  public IllegalArgumentException refuse(String why) {
    return new IllegalArgumentException(label + " " + why);
  }

  public void checkLength(long length, long needed) {
    if (length >= 0 && length < needed) {
      throw new IndexOutOfBoundsException(
          label + " needs at least " + needed + " elements, and has " + length);
    }
  }

  public UnsupportedOperationException unsupported(String role) {
    return new UnsupportedOperationException("the type of " + label + " cannot be " + role);
  }

  /** Returns how to free an owned pointer to what has no destructor. */
  public Destructor destructor() {
    return free != null ? free : library::free;
  }
}
