package org.cxxtract.internal.standard;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.carrier.ArrayCarrier;
import org.cxxtract.carrier.ListCarrier;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;

/** Reads and writes a whole vector of numbers in its memory, with no call for each. */
public final class Numbers {
  private Numbers() {}

  /** Gives a vector the elements of an array. */
  public static <A> void copyFrom(A array, ArrayCarrier<A> vector) {
    Primitive primitive = Primitive.of(vector.primitive());
    int length = Array.getLength(array);
    Wrapper wrapper = Wrapper.of(vector);
    Life entered = Guard.enter(wrapper);
    try {
      primitive.copyOut(array, 0, length, scalarOf(vector, primitive), vector.makeRoom(length));
      vector.accept(length);
    } finally {
      Guard.exit(entered, wrapper);
    }
  }

  @SuppressWarnings("unchecked")
  public static <A> A toArray(ArrayCarrier<A> vector) {
    Primitive primitive = Primitive.of(vector.primitive());
    Wrapper wrapper = Wrapper.of(vector);
    Life entered = Guard.enter(wrapper);
    try {
      return (A) arrayOf(primitive, scalarOf(vector, primitive), vector.data(), vector.size());
    } finally {
      Guard.exit(entered, wrapper);
    }
  }

  private static Scalar scalarOf(ArrayCarrier<?> vector, Primitive primitive) {
    return vector.scalar() == null ? primitive.scalar : Scalar.named(vector.scalar());
  }

  /** Returns a list's numbers as an array: in one copy, if the list is the view of a vector. */
  public static Object toArray(List<? extends Number> numbers, Primitive primitive) {
    if (!(numbers instanceof View view
        && view.carrier() instanceof ListCarrier<?> vector
        && vector.scalar() != null
        && fits(Scalar.named(vector.scalar()), primitive.scalar))) {
      return unbox(numbers.toArray(), primitive);
    }
    Wrapper wrapper = Wrapper.of(vector);
    Life entered = Guard.enter(wrapper);
    try {
      return arrayOf(primitive, Scalar.named(vector.scalar()), vector.data(), vector.size());
    } finally {
      Guard.exit(entered, wrapper);
    }
  }

  private static boolean fits(Scalar element, Scalar wanted) {
    return element == wanted
        || (!element.isFloating() && !wanted.isFloating() && element.size <= wanted.size);
  }

  private static Object arrayOf(Primitive primitive, Scalar element, long address, long size) {
    int length = ContainerAccess.checkSize(size);
    Object array = Array.newInstance(primitive.type, length);
    primitive.copyIn(array, 0, length, element, address);
    return array;
  }

  private static Object unbox(Object[] numbers, Primitive primitive) {
    Object array = Array.newInstance(primitive.type, numbers.length);
    for (int i = 0; i < numbers.length; i++) {
      Primitive given = Primitive.of(numbers[i].getClass());
      long slot = Primitive.unbox(numbers[i]);
      // An unsigned number that is as wide as the array's keeps its bits.
      if (given == null
          || given.scalar.isFloating() != primitive.scalar.isFloating()
          || (primitive.scalar.narrow(slot) != slot && slot >>> (8 * primitive.scalar.size) != 0)) {
        throw new IllegalArgumentException(numbers[i] + " does not fit in a " + primitive.type);
      }
      primitive.set(array, i, slot);
    }
    return array;
  }

  /** Fills a vector that no one else has yet. */
  public static void write(ListCarrier<?> vector, Object[] numbers) {
    Scalar scalar = Scalar.named(vector.scalar());
    Primitive primitive = Primitive.of(vector.primitive());
    Class<?> box = primitive.box(0).getClass();
    vector.resize(numbers.length);
    long address = vector.data();
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] == null) {
        throw new NullPointerException("element " + i + " is null, and C++ needs a number");
      }
      long slot = primitive.fit(Primitive.unbox(box.cast(numbers[i])), scalar);
      scalar.write(address + (long) i * scalar.size, slot);
    }
  }

  @SuppressWarnings("unchecked")
  public static <E> List<E> read(ListCarrier<E> vector) {
    Scalar scalar = Scalar.named(vector.scalar());
    Primitive primitive = Primitive.of(vector.primitive());
    Wrapper wrapper = Wrapper.of(vector);
    Life entered = Guard.enter(wrapper);
    try {
      int size = ContainerAccess.sizeOf(vector);
      long address = vector.data();
      List<E> numbers = new ArrayList<>(size);
      for (int i = 0; i < size; i++) {
        numbers.add((E) primitive.box(scalar.read(address + (long) i * scalar.size)));
      }
      return numbers;
    } finally {
      Guard.exit(entered, wrapper);
    }
  }
}
