package harness;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.cxxtract.internal.life.GarbageInbox;

/** Has the collector find garbage, and the binder destroy it. */
public final class Garbage {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private Garbage() {}

  /** Gives whatever is unreachable a fair chance to be destroyed. */
  public static void collect() {
    System.gc();
    LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    GarbageInbox.poll();
  }

  /** Collects until a condition holds, and fails if it never does. */
  public static void collectUntil(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Collecting garbage did not bring the condition about");
      }
      collect();
    }
  }
}
