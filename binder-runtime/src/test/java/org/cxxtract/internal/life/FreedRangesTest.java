package org.cxxtract.internal.life;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FreedRangesTest {
  /** No allocator gives such addresses. */
  private static final long BASE = 1L << 60;

  @Test
  void aHandleIsStaleOnceItsAddressIsFreed() {
    Random random = new Random(1);
    List<Handle> handles = new ArrayList<>();
    Set<Handle> stale = new HashSet<>();
    for (int i = 0; i < 2000; i++) {
      handles.add(new Handle(BASE + random.nextInt(20_000)));
      long start = BASE + random.nextInt(20_000);
      long end = start + random.nextInt(300);
      FreedRanges.note(start, end);
      handles.stream().filter(h -> h.address >= start && h.address < end).forEach(stale::add);
      Handle some = handles.get(random.nextInt(handles.size()));
      assertEquals(stale.contains(some), some.isStale$());
    }
  }

  @Test
  void onlyTheLatestAreRemembered() {
    Handle early = new Handle(BASE);
    Handle late = null;
    for (long i = 0; i < 4 * FreedRanges.REMEMBERED; i++) {
      late = i == 3 * FreedRanges.REMEMBERED ? new Handle(BASE + i) : late;
      FreedRanges.note(BASE + i, BASE + i + 1);
    }
    assertFalse(early.isStale$());
    assertTrue(late.isStale$());
  }
}
