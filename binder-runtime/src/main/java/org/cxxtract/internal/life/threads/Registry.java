package org.cxxtract.internal.life.threads;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;

/**
 * Keeps references reachable until they are destroyed, so that the collector reports them. One
 * thread adds to it. Any may read or {@linkplain #purge purge} it, and may miss the newest.
 */
public final class Registry<T extends Tracked> {
  private static final int MIN_CAPACITY = 8;

  // A small array is renewed now and then, as G1 puts a fence after each store into an old one.
  private static final int MAX_RENEWED = 256;
  private static final int RENEWAL_MASK = 1023;

  private static final Tracked[] EMPTY = {};

  private static final class Atomic {
    static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(Tracked[].class);
  }

  private Tracked[] entries = EMPTY;
  private int size;
  private int highWater;
  private long serial;

  /** Returns whether there are now more than there have lately been. */
  public boolean add(T entry) {
    if (size == entries.length) {
      sweep();
    } else if ((serial & RENEWAL_MASK) == 0 && entries.length <= MAX_RENEWED) {
      entries = entries.clone();
    }
    if (entry.serial == 0) {
      entry.serial = ++serial;
    }
    entries[size++] = entry;
    if (size <= highWater) {
      return false;
    }
    highWater = size;
    return true;
  }

  public int size() {
    return size;
  }

  /** Forgets the newest if they are destroyed, as objects mostly close in reverse order. */
  public void pop() {
    while (size > 0 && isGone(entries[size - 1])) {
      entries[--size] = null;
    }
    // Otherwise a burst that was closed would hide as many later objects from measurement.
    highWater = Math.min(highWater, size + MIN_CAPACITY);
  }

  /** Forgets all that are destroyed, and leaves room for as many again as remain. */
  public void sweep() {
    int remaining = 0;
    for (Tracked entry : entries) {
      remaining += isGone(entry) ? 0 : 1;
    }
    Tracked[] swept = new Tracked[Math.max(MIN_CAPACITY, 2 * remaining)];
    size = 0;
    for (Tracked entry : entries) {
      if (!isGone(entry)) {
        swept[size++] = entry;
      }
    }
    highWater = size;
    VarHandle.releaseFence();
    entries = swept;
  }

  /** Lets go of those that are destroyed, for a thread that may be idle. Counts the rest. */
  public int purge() {
    Tracked[] present = entries;
    int remaining = 0;
    for (int i = 0; i < present.length; i++) {
      Tracked entry = present[i];
      if (!isGone(entry)) {
        remaining++;
      } else if (entry != null) {
        boolean unused = Atomic.ENTRY.compareAndSet(present, i, entry, (Tracked) null);
      }
    }
    return remaining;
  }

  /** Visits those that are not destroyed, oldest first. */
  @SuppressWarnings("unchecked")
  public void forEach(Consumer<? super T> visitor) {
    for (Tracked entry : entries) {
      if (!isGone(entry)) {
        visitor.accept((T) entry);
      }
    }
  }

  /** Forgets all, once its thread has ended. */
  public void clear() {
    entries = EMPTY;
    size = 0;
  }

  private static boolean isGone(Tracked entry) {
    return entry == null || entry.isDestroyed();
  }
}
