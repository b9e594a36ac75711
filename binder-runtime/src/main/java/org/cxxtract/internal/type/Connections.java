package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.memory.Memory;

/** The stub libraries that can call Java. */
public final class Connections {
  /** One of the reasons for a refusal, as in jvm/threads.h. */
  private static final long OTHER_STACK = 2;

  private static final Lock LOCK = new Lock();

  /** The function of each that takes a refusal. Unlike a library, it holds no class loader. */
  private static final List<MemorySegment> ALL = new CopyOnWriteArrayList<>();

  /** The address of the number of threads whose stack did not let them call Java. */
  private static long refusals;

  private Connections() {}

  /** Lets a library call Java through a function. */
  public static void add(NativeLibrary library, long upcall) {
    if (!library.isConnected) {
      connect(library, upcall);
      library.isConnected = true;
    }
  }

  private static void connect(NativeLibrary library, long upcall) {
    try (var _ = LOCK.hold()) {
      MemorySegment takeRefusal = library.find("cxxtract_take_overflow");
      if (ALL.contains(takeRefusal)) {
        return;
      }
      if (refusals == 0) {
        refusals = Heap.allocateZeroed(Long.BYTES);
      }
      library.callSupport("cxxtract_connect", upcall, refusals);
      ALL.add(takeRefusal);
      library.symbols().find("cxxtract_expect_exit").ifPresent(Connections::callAtShutdown);
    }
  }

  /** A library of format 1 has to be told that exit is near. */
  private static void callAtShutdown(MemorySegment function) {
    Runnable call = () -> Downcalls.call(function, 0, 0);
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(null, call, "cxxtract callbacks", 0, false));
    } catch (IllegalStateException exiting) {
      // Connecting does the same, and it is late enough.
    }
  }

  /** Takes the exception that callbacks left for this thread's native call, or returns null. */
  public static Throwable takeHeld() {
    Throwable held = ThreadState.takeHeld();
    long count = refusals;
    return count == 0 || Memory.getLong(count) == 0 ? held : takeRefusal(held);
  }

  private static Throwable takeRefusal(Throwable held) {
    long reasons = 0;
    for (MemorySegment takeRefusal : ALL) {
      reasons |= Downcalls.call(takeRefusal, 0, 0);
    }
    if (reasons == 0 || held != null) {
      return held;
    }
    return (reasons & OTHER_STACK) == 0
        ? new StackOverflowError("too little stack is left for C++ to call Java")
        : new IllegalStateException(
            "C++ called Java from a stack of its own, such as a fiber's, and the JVM can run only"
                + " on the thread's stack: run the fibers on a thread that C++ starts");
  }
}
