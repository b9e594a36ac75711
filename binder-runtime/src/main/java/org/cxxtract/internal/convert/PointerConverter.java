package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Scratch;

/** A converter whose slot is an address, and which in memory is by default that pointer. */
public interface PointerConverter extends Converter {
  long POINTER_SIZE = 8;

  /** By default, what is held is null or a handle. */
  @Override
  default long lower(Object held, Scratch scratch) {
    return addressOf(held);
  }

  default long addressOf(Object handle) {
    return handle == null ? 0 : ((Handle) handle).address;
  }

  @Override
  default long size() {
    return POINTER_SIZE;
  }

  @Override
  default Object load(long address, Handle owner, long length) {
    Object lifted = lift(Memory.getLong(address), 0, length);
    Borrowing.lend(owner, lifted);
    return finish(lifted);
  }

  @Override
  default void store(long address, Object value, Handle owner) {
    Object held = hold(value);
    Life entered = Guard.enterAny(held);
    try {
      Memory.putLong(address, lower(held, null));
      KeepGraph.keepAt(held, owner, address, use().label());
    } finally {
      Guard.exit(entered, held);
    }
  }
}
