package org.cxxtract.internal.life.values;

import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Reaper;
import org.cxxtract.internal.life.ThreadState;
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
    long address = Memory.alignUp(thread.nextInSlab, alignment);
    if (address + size >= thread.endOfSlab) {
      renew(thread);
      address = Memory.alignUp(thread.nextInSlab, alignment);
    }
    thread.nextInSlab = Memory.alignUp(address + Math.max(size, 1), Generations.WORD);
    assign(handle, thread.slab, address);
  }

  private static void assign(Handle handle, Handle block, long address) {
    handle.address = address;
    handle.anchor = block;
    handle.isValue = true;
  }

  /** Many threads make only a few values, so the first slab is the least that can hold any. */
  private static void renew(ThreadState thread) {
    long size = thread.slab == null ? MAX_SHARED : SLAB_SIZE;
    thread.slab = block(size, thread);
    thread.nextInSlab = thread.slab.address;
    thread.endOfSlab = thread.nextInSlab + size;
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
