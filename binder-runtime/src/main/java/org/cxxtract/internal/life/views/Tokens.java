package org.cxxtract.internal.life.views;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.internal.Key;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;

/** Views that end before what they borrow from does: elements, and a callback's arguments. */
public final class Tokens {
  /** By container, because two wrappers of one container need not share a root. */
  private static final Map<Key, WeakReference<Handle>> ELEMENTS = new ConcurrentHashMap<>();

  private static final int MIN_SWEEP = 1024;
  private static volatile int sweepAt = MIN_SWEEP;

  private Tokens() {}

  /** Returns a root to lend from, whose views are valid until {@link #end}. */
  public static Handle begin() {
    Handle token = new Handle();
    token.life = new Life(token, Life.Kind.TOKEN, Life.NONE, ThreadState.current());
    return token;
  }

  /** Makes a token's views throw, and say why. */
  public static void end(Handle token, String why) {
    Closing.end(token.life, why);
  }

  /** Makes a new view throw once its container is restructured. */
  public static void lendElement(Object container, Object view) {
    if (container instanceof Wrapper wrapper && view instanceof Handle element) {
      element.isHeld = true;
      Borrowing.lend(wrapper, element);
      Borrowing.lend(tokenOf(keyOf(wrapper)), element);
    }
  }

  public static void restructure(Object container) {
    if (!ELEMENTS.isEmpty() && container instanceof Wrapper wrapper) {
      WeakReference<Handle> known = ELEMENTS.remove(keyOf(wrapper));
      Handle token = known == null ? null : known.get();
      if (token != null) {
        end(token, "its container has changed since");
      }
    }
  }

  private static Key keyOf(Wrapper container) {
    return new Key(container.type, null, container.address);
  }

  private static synchronized Handle tokenOf(Key container) {
    WeakReference<Handle> known = ELEMENTS.get(container);
    Handle token = known == null ? null : known.get();
    if (token == null) {
      token = begin();
      ELEMENTS.put(container, new WeakReference<>(token));
      if (ELEMENTS.size() >= sweepAt) {
        ELEMENTS.values().removeIf(entry -> entry.refersTo(null));
        sweepAt = Math.max(MIN_SWEEP, 2 * ELEMENTS.size());
      }
    }
    return token;
  }
}
