package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.memory.Memory;

/** Pointers in memory, for any converter whose slot is an address. */
public final class Pointers {
  public static final long SIZE = 8;

  private Pointers() {}

  public static Object load(Converter converter, long address, Handle owner, long length) {
    Object lifted = converter.lift(Memory.getLong(address), 0, length);
    Borrowing.lend(owner, lifted);
    return converter.finish(lifted);
  }

  public static void store(Converter converter, long address, Object value, Handle owner) {
    Object held = converter.hold(value);
    Life entered = Guard.enterAny(held);
    try {
      Memory.putLong(address, converter.lower(held, null));
      KeepGraph.keepAt(held, owner, address);
    } finally {
      Guard.exit(entered, held);
    }
  }

  public static long addressOf(Object held) {
    return held == null ? 0 : ((Handle) held).address;
  }
}
