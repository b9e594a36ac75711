package org.cxxtract.internal.view;

import java.util.Arrays;
import java.util.Objects;
import org.cxxtract.Ref;
import org.cxxtract.internal.life.Mirror;

/** A {@code Ref} into a Java array. */
public final class Cells<T> implements Ref<T> {
  private final T[] array;
  private final int from;

  /** The C++ object that stands for it, if C++ keeps that and may write in a call on any object. */
  public Mirror kept = Mirror.NONE;

  public Cells(T[] array, int from) {
    this.array = array;
    this.from = from;
  }

  @Override
  public long knownLength() {
    return (long) array.length - from;
  }

  @Override
  public T get(long index) {
    kept.synchronize();
    return array[from + (int) Objects.checkIndex(index, knownLength())];
  }

  @Override
  public void set(long index, T value) {
    array[from + (int) Objects.checkIndex(index, knownLength())] = value;
    kept.synchronize();
  }

  @Override
  public String toString() {
    return Arrays.asList(array).subList(from, array.length).toString();
  }
}
