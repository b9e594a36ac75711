package org.cxxtract.internal.life.heap;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;

/** Has stub libraries hook the functions with which their libraries free memory. */
public final class HeapWatch {
  /** The table that the hooks had before this copy of the runtime came, or 0. */
  private static volatile long sharedTable;

  /** Any stub library with hooks, as all share one set. Null until there is one. */
  private static volatile SymbolLookup hooks;

  /** It is found early, as looking it up would clear the error of a library's failed dlopen. */
  private static volatile MemorySegment watchNewLibraries;

  private HeapWatch() {}

  /** Watches a stub library and what it needs. Returns false if it has no hooks. */
  public static boolean begin(SymbolLookup stubs) {
    Optional<MemorySegment> watch = stubs.find("cxxtract_watch_heap");
    if (watch.isEmpty()) {
      return false;
    }
    sharedTable = Downcalls.call(stubs.findOrThrow("cxxtract_heap_table"), 0, 0);
    hooks = stubs;
    watchNewLibraries = stubs.findOrThrow("cxxtract_watch_new_libraries");
    return run(watch.get());
  }

  /** Watches what the libraries have loaded since. It follows each call that could load one. */
  public static void catchUp() {
    if (Memory.getLong(Generations.TABLE) != 0 && watchNewLibraries != null) {
      run(watchNewLibraries);
    }
  }

  /** Keeps what is freed from the allocator, or stops that until the process ends. */
  public static void withholdMemory(boolean isOn) {
    Downcalls.call(hooks.findOrThrow("cxxtract_withhold_memory"), isOn ? 1 : 0, 0);
  }

  /** Makes the virtual methods of a destroyed object do nothing. Its memory was withheld. */
  public static void disarm(long object, long size) {
    Downcalls.call(hooks.findOrThrow("cxxtract_disarm"), object, size);
  }

  static long sharedTableOrNew(long size) {
    return sharedTable != 0 ? sharedTable : Heap.allocateZeroed(size);
  }

  private static boolean run(MemorySegment watch) {
    long failures = Downcalls.call(watch, Generations.TABLE, 0);
    if (failures != 0) {
      System.getLogger("org.cxxtract")
          .log(
              System.Logger.Level.WARNING,
              failures
                  + " imports of free, realloc or delete could not be redirected, so Java may not"
                  + " notice when C++ frees an object");
    }
    return failures == 0;
  }
}
