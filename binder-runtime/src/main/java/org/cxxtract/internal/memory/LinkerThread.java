package org.cxxtract.internal.memory;

import java.lang.constant.ConstantDescs;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;

/**
 * Starts FFM and links the basic signature on another thread. That is most of a program's wait for
 * its first call, and the binder has classes to read and write meanwhile.
 */
public final class LinkerThread implements Runnable {
  private static volatile boolean hasStarted;
  private static volatile boolean hasEnded;

  private LinkerThread() {}

  /** Does so once. The caller must call {@link #initializeFfm} before it uses any of FFM. */
  public static void start() {
    if (!hasStarted && Runtime.getRuntime().availableProcessors() > 1) {
      // Both threads describe classes, and the initialisers for that need each other too.
      Objects.requireNonNull(ConstantDescs.CD_void);
      hasStarted = true;
      Thread thread = new Thread(null, new LinkerThread(), "cxxtract linker", 0, false);
      thread.setDaemon(true);
      thread.start();
    }
  }

  public static boolean isBusy() {
    return hasStarted && !hasEnded;
  }

  /** These classes' initialisers need each other, so threads that differ in order can deadlock. */
  public static void initializeFfm() {
    Objects.requireNonNull(ValueLayout.JAVA_LONG);
    Objects.requireNonNull(MemorySegment.NULL);
    Objects.requireNonNull(Linker.nativeLinker());
  }

  @Override
  public void run() {
    try {
      initializeFfm();
      Downcalls.linkBasic();
    } catch (RuntimeException | LinkageError failure) {
      // The thread that needs the signature meets this too, and has a caller to tell.
    } finally {
      hasEnded = true;
    }
  }
}
