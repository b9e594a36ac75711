package org.cxxtract.internal.life;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The earlier values of slots that were set during other calls. C++ may have run two setters in
 * another order than Java notes them, or still be reading, so these stay until a quiet moment.
 */
final class Overlaps {
  private final Map<Key, List<Key>> earlier = new HashMap<>();
  private final Set<Key> overlapped = new HashSet<>();

  /** Notes that a slot is being set, and returns whether its present value has to stay. */
  boolean holdsBack(Key slot, boolean isOverlapped) {
    if (isOverlapped) {
      overlapped.add(slot);
    }
    return isOverlapped || overlapped.remove(slot);
  }

  /** Returns the key under which a slot's value stays. */
  Key add(Key slot, KeptSet.Edge value) {
    Key key = new Key(value, null, 0);
    earlier.computeIfAbsent(slot, unused -> new ArrayList<>()).add(key);
    return key;
  }

  /** Returns the keys of the values that stayed, and forgets them. */
  List<Key> take(Key slot) {
    List<Key> keys = earlier.remove(slot);
    return keys == null ? List.of() : keys;
  }
}
