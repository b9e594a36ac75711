package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps one thread's lives reachable until they are destroyed, so that the collector reports them.
 * Only that thread changes it; lives that others destroy are swept out later.
 */
final class Registry {
  private static final int MIN_CAPACITY = 16;

  private Life[] lives = new Life[MIN_CAPACITY];
  private int size;
  private int highWater;
  private int survivors;
  private long serial;

  /** Adds a life, and returns whether there are now more than at any time since the last sweep. */
  boolean add(Life life) {
    if (size == lives.length) {
      sweep();
    }
    if (life.serial == 0) {
      life.serial = ++serial;
    }
    lives[size++] = life;
    if (size <= highWater) {
      return false;
    }
    highWater = size;
    return true;
  }

  /** Forgets the newest lives if they are destroyed, as objects mostly close in reverse order. */
  void pop() {
    while (size > 0 && lives[size - 1].isDestroyed()) {
      lives[--size] = null;
    }
  }

  void sweep() {
    List<Life> remaining = remaining();
    size = remaining.size();
    highWater = size;
    survivors = size;
    lives = remaining.toArray(new Life[Math.max(MIN_CAPACITY, size * 2)]);
  }

  /** Lists the lives that are not destroyed. From another thread it may miss the newest. */
  List<Life> remaining() {
    List<Life> remaining = new ArrayList<>();
    for (Life life : lives) {
      if (life != null && !life.isDestroyed()) {
        remaining.add(life);
      }
    }
    return remaining;
  }

  /** Returns how many lives the last sweep left. */
  int survivors() {
    return survivors;
  }

  void clear() {
    size = 0;
    lives = new Life[0];
  }
}
