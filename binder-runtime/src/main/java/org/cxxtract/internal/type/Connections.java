package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Memory;

/** The stub libraries that can call Java. */
public final class Connections {
  /** Their support functions, which unlike a {@link NativeLibrary} hold no class loader. */
  private static final List<Connection> ALL = new CopyOnWriteArrayList<>();

  /** The address of the number of threads that had too little stack left to call Java. */
  private static long overflows;

  private record Connection(MemorySegment takeOverflow, MemorySegment expectExit) {}

  private Connections() {}

  /** Lets a library call Java through a function. */
  public static void add(NativeLibrary library, long upcall) {
    if (!library.isConnected) {
      connect(library, upcall);
      library.isConnected = true;
    }
  }

  private static synchronized void connect(NativeLibrary library, long upcall) {
    Connection connection =
        new Connection(
            library.find("cxxtract_take_overflow"), library.find("cxxtract_expect_exit"));
    if (ALL.contains(connection)) {
      return;
    }
    if (overflows == 0) {
      overflows = Heap.allocateZeroed(Long.BYTES);
      watchForExit();
    }
    library.callSupport("cxxtract_connect", upcall, overflows);
    ALL.add(connection);
  }

  private static void watchForExit() {
    Runnable warn = () -> ALL.forEach(connection -> Downcalls.call(connection.expectExit, 0, 0));
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(warn, "cxxtract callbacks"));
    } catch (IllegalStateException exiting) {
      // Connecting does the same, and it is late enough.
    }
  }

  /** Takes the exception that callbacks left for this thread's native call, or returns null. */
  public static Throwable takeHeld() {
    Throwable held = ThreadState.takeHeld();
    long count = overflows;
    return count == 0 || Memory.getLong(count) == 0 ? held : takeOverflow(held);
  }

  private static Throwable takeOverflow(Throwable held) {
    long taken = 0;
    for (Connection connection : ALL) {
      taken += Downcalls.call(connection.takeOverflow, 0, 0);
    }
    return taken == 0 || held != null
        ? held
        : new StackOverflowError("too little stack is left for C++ to call Java");
  }
}
