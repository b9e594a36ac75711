package org.cxxtract.internal.life;

import org.cxxtract.internal.life.heap.Generations;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;

/** Gives out zeroed memory for plain values. Many share a block, which is freed with the last. */
public final class Slabs {
  private static final long SLAB_SIZE = 4096;
  private static final long MAX_SHARED = 512;

  private record Free(long size) implements Destructor {
    @Override
    public void destroy(long address) {
      Generations.giveBack(address, address + size);
      Heap.free(address);
    }
  }

  private Handle slab;
  private long next;
  private long end;

  private Slabs() {}

  /** Returns a value that is only bytes. */
  public static Handle allocate(long size) {
    Handle handle = new Handle();
    place(handle, size, Heap.ALIGNMENT);
    return handle;
  }

  /** Gives a new handle memory of its own. */
  public static void place(Handle handle, long size, long alignment) {
    ThreadState thread = ThreadState.current();
    if (size + alignment > MAX_SHARED) {
      Handle block = block(size + alignment, thread);
      assign(handle, block, Memory.alignUp(block.address, alignment));
      return;
    }
    Slabs slabs = thread.slabs != null ? thread.slabs : first(thread);
    long address = Memory.alignUp(slabs.next, alignment);
    if (address + size >= slabs.end) {
      slabs.fill(SLAB_SIZE, thread);
      address = Memory.alignUp(slabs.next, alignment);
    }
    slabs.next = Memory.alignUp(address + Math.max(size, 1), Generations.WORD);
    assign(handle, slabs.slab, address);
  }

  private static void assign(Handle handle, Handle block, long address) {
    handle.address = address;
    handle.anchor = block;
    handle.isValue = true;
  }

  /** Many threads make only a few values, so the first slab is the least that can hold any. */
  private static Slabs first(ThreadState thread) {
    Slabs slabs = new Slabs();
    slabs.fill(MAX_SHARED, thread);
    thread.slabs = slabs;
    return slabs;
  }

  private void fill(long size, ThreadState thread) {
    slab = block(size, thread);
    next = slab.address;
    end = next + size;
  }

  /** Returns memory that is freed once its handle is unreachable, and never by C++. */
  private static Handle block(long size, ThreadState thread) {
    long reserved = Generations.roundUp(size);
    Handle block = new Handle(Heap.allocateZeroed(reserved));
    Generations.reserve(block.address, block.address + reserved);
    block.life = new Life(block, Life.State.BLOCK, Life.NONE, thread);
    block.life.destructor = new Free(reserved);
    Reaper.track(block.life, thread);
    return block;
  }
}
