package org.cxxtract.internal.view;

import java.util.Arrays;
import java.util.Objects;
import org.cxxtract.Ref;

/** A {@code Ref} into a Java array. */
public final class Cells<T> implements Ref<T> {
  /** Stands for a pointer to text that Java freed as it read it. */
  public static final long FREED = -1;

  private final T[] array;
  private final int from;

  public RefMirror follower = RefMirror.NONE;

  /** The pointer that C++ wrote to the first cell in the last call, or 0, or {@link #FREED}. */
  public long pointer;

  public Cells(T[] array, int from) {
    this.array = array;
    this.from = from;
  }

  /** Returns what it holds, which is {@code Object} unless it was made with a type. */
  public Class<?> type() {
    return array.getClass().componentType();
  }

  @Override
  public long knownLength() {
    return (long) array.length - from;
  }

  @Override
  public T get(long index) {
    follower.catchUp();
    return array[from + (int) Objects.checkIndex(index, knownLength())];
  }

  @Override
  public void set(long index, T value) {
    array[from + (int) Objects.checkIndex(index, knownLength())] = value;
    if (value == null) {
      // C++ has no such value, and would put its own back.
      follower = RefMirror.NONE;
    }
    follower.catchUp();
  }

  @Override
  public String toString() {
    return Arrays.asList(array).subList(from, array.length).toString();
  }
}
