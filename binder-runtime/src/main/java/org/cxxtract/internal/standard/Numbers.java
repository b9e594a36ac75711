package org.cxxtract.internal.standard;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.carrier.ListCarrier;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;

/** Reads and writes a whole vector of numbers in its memory, with no call for each. */
public final class Numbers {
  private Numbers() {}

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
      int size = Math.toIntExact(vector.size());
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
