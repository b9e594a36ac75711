package org.cxxtract.internal.link;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.cxxtract.CppException;
import org.cxxtract.CppObject;
import org.cxxtract.internal.InvalidTextException;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.families.ScalarConverter;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.type.NativeType;

/** Small steps of bound methods, which are clearer in Java than as bytecode. */
public final class CallSupport {
  private CallSupport() {}

  public static void refuseVirtualThread() {
    if (Thread.currentThread().isVirtual()) {
      throw new WrongThreadException(
          "this reaches a C++ thread_local, which a virtual thread would share with others: call"
              + " it on a platform thread");
    }
  }

  public static boolean isTrue(long slot) {
    return slot != 0;
  }

  /** Returns a value if the C++ type leaves it unchanged. */
  public static long range(long value, long narrowed, Converter converter) {
    return value == narrowed ? value : ((ScalarConverter) converter).checkRange(value);
  }

  /** Returns the first number behind a slot, or 0 if there is none. */
  public static long first(long slot, Converter converter, Object value, Object held) {
    return slot == 0 || converter.count(value, held, slot) == 0
        ? 0
        : converter.pointee().read(slot);
  }

  /** Returns a length that was read through a pointer, or -1 if there was no pointer. */
  public static long unknownIfNull(long length, long pointer) {
    return pointer == 0 ? -1 : length;
  }

  /** Multiplies two lengths. Gives -1 if one is negative, or if no memory could be so long. */
  public static long times(long first, long second) {
    long product = first * second;
    return (first | second | product) < 0 || Math.multiplyHigh(first, second) != 0 ? -1 : product;
  }

  /** Returns the object if the result has its address and can be of its class, and else null. */
  public static Object ifReturned(
      Object given, Object held, long address, long result, Class<?> type) {
    Object operand = given instanceof LooseValue value ? value.asSeen$(held) : held;
    return address == result && type.isInstance(operand) ? operand : null;
  }

  /** Refuses a length that goes past the end of an argument. */
  public static void length(long length, long times, long count, Converter counted) {
    if (count == Long.MAX_VALUE || (length < 0 && counted.isText())) {
      return;
    }
    long total = length * times;
    if (length < 0
        || times < 0
        || Math.multiplyHigh(length, times) != 0
        || total < 0
        || total > count) {
      throw new IndexOutOfBoundsException(
          counted.use().label()
              + " has "
              + count
              + " elements, but its length is given as "
              + length
              + (times == 1 ? "" : " times " + times));
    }
  }

  /** Returns whether a pointer from C++ is to some part of an argument, or to its end. */
  public static boolean pointsInto(Object lifted, long start, long count, Converter converter) {
    long elementSize = converter.pointee() == null ? 1 : converter.pointee().size;
    long size = count == Long.MAX_VALUE ? 0 : count * elementSize;
    return lifted instanceof Handle pointer
        && !Ownership.isWholeValue(pointer)
        && pointer.address >= start
        && pointer.address <= start + size;
  }

  public static MemorySegment asSegment(long slot) {
    return MemorySegment.ofAddress(slot);
  }

  /** Returns the argument's own segment, unless the call gets a copy of it. */
  public static MemorySegment segmentAt(MemorySegment argument, long slot) {
    return argument.address() == slot ? argument : asSegment(slot);
  }

  /** Names one of a family of slots. */
  public static String keyed(String slot, long key) {
    return slot + "#" + key;
  }

  /** Returns a view through which an object's {@code mutable} fields can be changed. */
  public static Handle writable(Wrapper object) {
    Wrapper view = NativeType.wrap(object, object.address);
    Borrowing.lendPart(object, view);
    view.readOnly = false;
    return view;
  }

  public static void adoptIntoField(Object value, Handle owner) {
    if (value instanceof CppObject) {
      Ownership.release(Guard.checkOpen(Wrapper.of(value)), owner);
    }
  }

  /**
   * Readies an exception to leave a bound method.
   *
   * @param twin the method's {@code Bytes} twin, or null in a carrier, which users never see
   */
  public static Throwable leaving(Throwable thrown, String twin) {
    if (twin != null && thrown instanceof InvalidTextException invalid) {
      invalid.nameTwin(twin);
    }
    return thrown instanceof CppException ? thrown : Traces.trim(thrown);
  }

  public static void index(long index, long length) {
    Objects.checkIndex(index, length);
  }
}
