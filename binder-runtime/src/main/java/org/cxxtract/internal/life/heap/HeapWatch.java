package org.cxxtract.internal.life.heap;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.process.Deployment;

/** Has stub libraries hook the functions with which their libraries free memory. */
public final class HeapWatch {
  /** Its number is that of the table's layout. */
  private static final String TABLE_NAME = "org.cxxtract.generations.1";

  /** The table that the hooks had before this copy of the runtime came, or 0. */
  private static volatile long sharedTable;

  /** Any stub library with hooks, as all share one set. Null until there is one. */
  private static volatile SymbolLookup hooks;

  /** It is found early, as looking it up would clear the error of a library's failed dlopen. */
  private static volatile MemorySegment watchNewLibraries;

  /** It too is found early, as another thread may call the object in the meantime. */
  private static volatile MemorySegment disarm;

  private HeapWatch() {}

  /** Watches a stub library and what it needs. Returns false if it has no hooks. */
  public static boolean begin(SymbolLookup stubs) {
    Optional<MemorySegment> watch = stubs.find("cxxtract_watch_heap");
    if (watch.isEmpty()) {
      return false;
    }
    sharedTable = Downcalls.call(stubs.findOrThrow("cxxtract_heap_table"), 0, 0);
    disarm = stubs.findOrThrow("cxxtract_disarm");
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
    Downcalls.call(disarm, object, size);
  }

  /** Leaves freed memory as it is from now on, for the threads that run until the process ends. */
  public static void spareFreedMemory() {
    if (hooks != null) {
      Downcalls.call(hooks.findOrThrow("cxxtract_spare_freed_memory"), 0, 0);
    }
  }

  /** Has the JVM call this thread's {@code run} after the shutdown hooks. Returns false if not. */
  public static boolean runThreadAfterHooks() {
    return hooks != null
        && Downcalls.call(hooks.findOrThrow("cxxtract_run_after_hooks"), 0, 0) != 0;
  }

  /** A plain value needs the table before any library is loaded, so there may be no hook to ask. */
  static long sharedTableOrNew(long size) {
    long table = sharedTable != 0 ? sharedTable : Deployment.inherit(TABLE_NAME);
    if (table == 0) {
      table = Heap.allocateZeroed(size);
    }
    Deployment.bequeath(TABLE_NAME, table);
    return table;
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
