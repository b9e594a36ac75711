package org.cxxtract.internal.life.heap;

import org.cxxtract.internal.memory.Fence;

/** Has the hooks ignore a {@code free} or {@code delete} of an array's fenced copy. */
public final class JavasMemory implements Fence.Shield {
  @Override
  public void raise(long start, long end) {
    Generations.reserve(start, end);
  }

  @Override
  public void lower(long start, long end) {
    Generations.giveBack(start, end);
  }
}
