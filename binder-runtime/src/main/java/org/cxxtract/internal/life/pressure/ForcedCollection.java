package org.cxxtract.internal.life.pressure;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import javax.management.JMException;
import javax.management.ObjectName;

/** Has the collector find all garbage, even under {@code -XX:+DisableExplicitGC}. */
final class ForcedCollection {
  private static boolean hasWarned;

  private ForcedCollection() {}

  /** One thread at a time calls this. */
  static void run() {
    WeakReference<Object> witness = new WeakReference<>(new Object());
    System.gc();
    if (witness.refersTo(null) || hasWarned) {
      return;
    }
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty() || !DiagnosticCommand.collect()) {
      hasWarned = true;
      System.getLogger("org.cxxtract")
          .log(
              System.Logger.Level.WARNING,
              "C++ objects that were not closed are piling up, and no collection can be forced."
                  + " Close them, or add the module jdk.management, or replace"
                  + " -XX:+DisableExplicitGC with -XX:+ExplicitGCInvokesConcurrent");
    }
  }

  /** It is a class of its own, as a small runtime image lacks the modules that it needs. */
  private static final class DiagnosticCommand {
    /** Does what {@code jcmd PID GC.run} does, and returns whether it could. */
    static boolean collect() {
      try {
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        ManagementFactory.getPlatformMBeanServer().invoke(commands, "gcRun", null, null);
        return true;
      } catch (JMException | RuntimeException | LinkageError unavailable) {
        return false;
      }
    }
  }
}
