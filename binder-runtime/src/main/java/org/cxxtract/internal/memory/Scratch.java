package org.cxxtract.internal.memory;

/** A thread's stack of temporary memory. A call takes a mark, allocates, and resets to the mark. */
public final class Scratch {
  private final long base;
  private final long capacity;
  private final Fence.Shield shield;
  private long top;
  private Overflow overflow;
  private Fence fence;

  /** A block from the heap, for what did not fit. */
  private record Overflow(long address, long mark, Overflow previous) {}

  public Scratch(long base, long capacity, Fence.Shield shield) {
    this.base = base;
    this.capacity = capacity;
    this.shield = shield;
  }

  public long mark() {
    return top;
  }

  /** Returns memory that is aligned for any scalar, and not zeroed. */
  public long allocate(long size) {
    long start = top;
    long end = start + Memory.alignUp(size + 1, Heap.ALIGNMENT);
    if (end <= capacity) {
      top = end;
      return base + start;
    }
    overflow = new Overflow(Heap.allocate(size + 1), start, overflow);
    top = start + Heap.ALIGNMENT;
    return overflow.address;
  }

  /** The same, for what C++ may write past the end of. Some zeros follow it. */
  public long allocateFenced(long size, long zeros, String label) {
    Fence next = Fence.take(size, zeros, shield);
    next.label = label;
    next.mark = top;
    next.previous = fence;
    fence = next;
    top += Heap.ALIGNMENT;
    return next.address;
  }

  /** Throws if C++ has written past the end of something that was fenced since a mark. */
  public void checkFences(long mark) {
    for (Fence next = fence; next != null && next.mark >= mark; next = next.previous) {
      if (!next.isIntact()) {
        throw new IndexOutOfBoundsException(
            "C++ wrote past the end of " + next.label + ": pass a longer array");
      }
    }
  }

  public void reset(long mark) {
    top = mark;
    while (fence != null && fence.mark >= mark) {
      Fence last = fence;
      fence = last.previous;
      last.giveBack();
    }
    while (overflow != null && overflow.mark >= mark) {
      Heap.free(overflow.address);
      overflow = overflow.previous;
    }
  }
}
