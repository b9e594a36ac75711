package org.cxxtract.internal;

import java.util.Arrays;

/** Keeps the binder's own frames out of stack traces. */
public final class Traces {
  /** Whether to record where objects are made and closed. */
  public static final boolean ENABLED =
      !System.getProperty("cxxtract.trace", "false").equals("false");

  private Traces() {}

  /** Returns a marker of the caller's position if tracing is on, and else null. */
  public static Throwable here(String event) {
    return ENABLED ? trim(new Throwable(event)) : null;
  }

  /** Drops the binder's frames from the top of a trace. */
  public static <T extends Throwable> T trim(T thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    int first = 0;
    for (int i = 0; i < frames.length; i++) {
      if (frames[i].getClassName().startsWith("org.cxxtract.internal.")) {
        first = i + 1;
      } else if (!"java.base".equals(frames[i].getModuleName())) {
        break;
      }
    }
    if (first > 0 && first < frames.length) {
      thrown.setStackTrace(Arrays.copyOfRange(frames, first, frames.length));
    }
    return thrown;
  }

  /** Throws any exception as it is. It has a result only so that a caller can end with it. */
  @SuppressWarnings("unchecked")
  public static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  /** Reports an exception that has no caller to go to. */
  public static void uncaught(Throwable thrown) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
  }
}
