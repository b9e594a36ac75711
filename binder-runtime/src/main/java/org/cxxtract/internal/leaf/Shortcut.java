package org.cxxtract.internal.leaf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.util.Set;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Memory;

/** A quicker way to make a call, which holds for the code that is loaded. */
public final class Shortcut {
  /** Comes before the name of a stub or a C function, among the {@link Leaves}. */
  public static final String MARK = "?";

  /** The integers that {@link #call} passes. */
  public static final int SLOTS = 4;

  /** Fewer than the JIT waits for before it profiles, so that it compiles only the quick way. */
  private static final int ORDINARY_CALLS = 100;

  private static int calls;

  /** The offset in the first argument's vtable that must hold {@link #overrider}, or -1. */
  public final int slot;

  public final long overrider;

  /** Null if the call is to be critical. */
  public final byte[] leaf;

  private static final class Critical {
    static final MethodHandle HANDLE = linkCritical();
  }

  private Shortcut(int slot, long overrider, byte[] leaf) {
    this.slot = slot;
    this.overrider = overrider;
    this.leaf = leaf;
  }

  /** Returns null unless each function that the record names has the code that the tool read. */
  public static Shortcut check(byte[] record, SymbolLookup symbols) {
    ByteBuffer input = ByteBuffer.wrap(record);
    int slot = input.getInt();
    byte[] leaf = nextBytes(input);
    long function = 0;
    while (input.hasRemaining()) {
      String name = new String(nextBytes(input), UTF_8);
      function = symbols.find(name).orElse(MemorySegment.NULL).address();
      int offset = input.getInt();
      if (function != 0 && offset >= 0) {
        function = Memory.getLong(function + offset);
      }
      if (function == 0 || !startsWith(function, nextBytes(input))) {
        return null;
      }
    }
    return new Shortcut(slot, function, leaf.length == 0 ? null : leaf);
  }

  /** Returns whether a virtual call on an object would reach a function. */
  public static boolean reaches(long object, int slot, long function) {
    return Memory.getLong(Memory.getLong(object) + slot) == function;
  }

  /** Makes a critical call. The first few are ordinary, so that a launch links no signature. */
  public static long call(MemorySegment function, long first, long second, long third, long fourth)
      throws Throwable {
    if (calls < ORDINARY_CALLS) {
      countCall();
      return Downcalls.call(function, first, second, third, fourth);
    }
    return (long) Critical.HANDLE.invokeExact(function, first, second, third, fourth);
  }

  private static void countCall() {
    int count = calls + 1;
    // If the stack overflowed in the initialiser, the class would be lost for good.
    if (count >= ORDINARY_CALLS) {
      linkCritical();
    }
    calls = count;
  }

  private static MethodHandle linkCritical() {
    return Downcalls.handle(SLOTS, 0, 0, Set.of(Downcalls.Feature.CRITICAL));
  }

  private static byte[] nextBytes(ByteBuffer input) {
    byte[] bytes = new byte[input.getInt()];
    input.get(bytes);
    return bytes;
  }

  /** Stops at the first difference, as other code may end sooner, and its pages with it. */
  private static boolean startsWith(long address, byte[] code) {
    for (int i = 0; i < code.length; i++) {
      if (Memory.getByte(address + i) != code[i]) {
        return false;
      }
    }
    return true;
  }
}
