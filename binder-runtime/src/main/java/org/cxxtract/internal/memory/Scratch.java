package org.cxxtract.internal.memory;

/** A thread's stack of temporary memory. A call takes a mark, allocates, and resets to the mark. */
public final class Scratch {
  private final long base;
  private final long capacity;
  private long top;
  private Overflow overflow;

  /** A block from the heap, for what did not fit. */
  private record Overflow(long address, long mark, Overflow previous) {}

  public Scratch(long base, long capacity) {
    this.base = base;
    this.capacity = capacity;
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

  public void reset(long mark) {
    top = mark;
    while (overflow != null && overflow.mark >= mark) {
      Heap.free(overflow.address);
      overflow = overflow.previous;
    }
  }
}
