package org.cxxtract.internal.life.heap;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.Platform;

/**
 * The fields of one of Java's objects that point at memory which keeping cannot preserve, as C++
 * decides when that ends. Such a field dangles if its target ends while the object is not in a
 * call, and so cannot know.
 */
public final class StoredPointers {
  /** A larger object mostly holds buffers, and would be slow to search. */
  private static final long MAX_SEARCHED = 1024;

  private static final long MAX_GUESSED = 64;
  private static final int NEAR_BITS = 40;
  private static final long LOWEST_ADDRESS = 1 << 16;

  private final List<Pointer> pointers = new ArrayList<>(1);

  private static final class Pointer {
    long field;
    long value;
    long noted;
    long generation;
    String label;
    boolean dangles;

    boolean hasEnded() {
      return Generations.hasEnded(noted, generation);
    }
  }

  /** Returns the first field of an object, from an address on, that holds a value; or 0. */
  public static long find(long from, long object, long size, long value) {
    long last = object + Math.min(size, MAX_SEARCHED) - Long.BYTES;
    for (long field = from; field <= last; field += Long.BYTES) {
      if (Memory.getLong(field) == value) {
        return field;
      }
    }
    return 0;
  }

  /**
   * Returns what seems to be the pointer that matters in a small value, or 0: one into the object
   * that it came from, or else the first word that is near a known address.
   */
  public static long mainPointerOf(long value, long size, long source, long sourceSize) {
    long first = 0;
    for (long offset = 0;
        offset <= Math.min(size, MAX_GUESSED) - Long.BYTES;
        offset += Long.BYTES) {
      long word = Memory.getLong(value + offset);
      if (word >= source && word < source + sourceSize) {
        return word;
      }
      boolean isNear =
          word >>> NEAR_BITS == value >>> NEAR_BITS || word >>> NEAR_BITS == source >>> NEAR_BITS;
      if (first == 0 && isNear && (word >>> Integer.SIZE != 0 || isInLowHeap(word, value))) {
        first = word;
      }
    }
    return first;
  }

  /** Where addresses are not randomised, as under Wine, the heap's look like numbers. */
  private static boolean isInLowHeap(long word, long known) {
    return known >>> Integer.SIZE == 0 && word >= LOWEST_ADDRESS && Platform.SYSTEM.isMapped(word);
  }

  /** Notes that a field now points at something of a generation. */
  public synchronized void add(long field, long noted, long generation, String label) {
    for (int i = pointers.size() - 1; i >= 0; i--) {
      if (pointers.get(i).field == field) {
        pointers.remove(i);
      }
    }
    Pointer pointer = new Pointer();
    pointer.field = field;
    pointer.value = Memory.getLong(field);
    pointer.noted = noted;
    pointer.generation = generation;
    pointer.label = label;
    pointers.add(pointer);
  }

  /** Runs before each call on the object. */
  public synchronized void enter() {
    for (int i = pointers.size() - 1; i >= 0; i--) {
      Pointer pointer = pointers.get(i);
      if (Memory.getLong(pointer.field) != pointer.value) {
        pointers.remove(i);
      } else {
        pointer.dangles = pointer.hasEnded();
      }
    }
  }

  /** Runs after each. What ended during the call, the object is taken to know of. */
  public synchronized void exit() {
    for (int i = pointers.size() - 1; i >= 0; i--) {
      if (!pointers.get(i).dangles && pointers.get(i).hasEnded()) {
        pointers.remove(i);
      }
    }
  }

  /** Says what a field that dangled when the call began points at, or returns null. */
  public synchronized String dangling() {
    for (Pointer pointer : pointers) {
      if (pointer.dangles) {
        return "0x"
            + Long.toHexString(pointer.value)
            + (pointer.label == null ? "" : " (kept as " + pointer.label + ")");
      }
    }
    return null;
  }
}
