package org.cxxtract.internal.life;

import java.lang.foreign.Arena;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.life.spi.Habits;
import org.cxxtract.internal.memory.Lock;

/** Makes what a {@link Life}'s home thread does with plain stores visible to another thread. */
final class Fencing {
  private static final int HANDSHAKES_TO_LEARN = 4;
  private static final Lock LOCK = new Lock();

  private Fencing() {}

  /** Returns once all its calls show in its counts, and no brief use of it is left. */
  static void publish(Life life) {
    try (var _ = LOCK.hold()) {
      if (life.isPublished()) {
        return;
      }
      List<Life> lives = withItsLikes(life);
      lives.forEach(Life::beginFencing);
      handshake();
      lives.forEach(Fencing::awaitBriefUse);
      // Such a use may say that it has ended before its last access is complete.
      handshake();
      lives.forEach(Life::markPublished);
    }
  }

  /** Once a class is known to change threads, one handshake serves all that were made before. */
  private static List<Life> withItsLikes(Life life) {
    List<Life> lives = new ArrayList<>(List.of(life));
    Habits habits = life.type == null ? new Habits() : life.type.habits();
    if (++habits.handshakes >= HANDSHAKES_TO_LEARN && Integer.bitCount(habits.handshakes) == 1) {
      habits.changesThreads = true;
      ThreadState.forEachLife(
          other -> {
            if (other.type == life.type && !other.isPublished()) {
              lives.add(other);
            }
          });
    }
    return lives;
  }

  /** Closing a shared arena stops every thread once, which publishes its plain stores. */
  private static void handshake() {
    Arena.ofShared().close();
  }

  private static void awaitBriefUse(Life life) {
    for (long tries = 0; life.isInBriefUse; tries++) {
      Lock.backOff(tries);
      VarHandle.acquireFence();
    }
  }
}
