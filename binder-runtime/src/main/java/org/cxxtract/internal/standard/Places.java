package org.cxxtract.internal.standard;

import java.lang.foreign.MemorySegment;
import java.util.NoSuchElementException;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;
import org.cxxtract.internal.memory.Downcalls;

/**
 * Follows the results of {@code @Within}. C++ can destroy an element and free nothing, and an
 * iterator does not know its end, so the object that gave them is asked.
 *
 * @param giver tied to no root, which a keeper of the result would hold for good
 * @param receiver its address, as the class that the stub knows
 * @param result the address of the element or the iterator
 */
public record Places(MemorySegment stub, Wrapper giver, long receiver, long result) {
  // places.h has these too.
  private static final long AT_END = 1;
  private static final long AT_ELEMENT = 2;

  /** A walk that goes up and down a tree would otherwise gather leases without end. */
  private static final int MOST_LENDERS = 16;

  /** The anchor of an iterator, around the one that it had. */
  private record Limit(Object anchor, Object giversMemory, Places places, boolean wasAtElement) {}

  /** Makes a new view end when its element does, if it is of one. */
  public static void lend(Object view, Wrapper giver, long receiver, MemorySegment stub) {
    if (!(view instanceof Handle element)
        || Downcalls.call(stub, receiver, element.address) != AT_ELEMENT) {
      return;
    }
    Life root = element.rootLife$();
    if (root == null || root.lenders.length < MOST_LENDERS) {
      Places places = new Places(stub, Standins.bare(giver), receiver, element.address);
      Lease.open(places::ending).lendTo(element);
    }
  }

  /** Gives a new iterator what {@link #checkAtElement} needs. */
  public static void limit(Object result, Wrapper giver, long receiver, MemorySegment stub) {
    Wrapper iterator = (Wrapper) result;
    Places places = new Places(stub, Standins.bare(giver), receiver, iterator.address);
    iterator.anchor = new Limit(iterator.anchor, giver.anchor, places, places.ask() == AT_ELEMENT);
  }

  public static void checkAtElement(Wrapper iterator) {
    // A view inherits its lender's anchor, and a freed giver cannot be asked.
    if (!(iterator.anchor instanceof Limit(_, _, Places places, boolean wasAtElement))
        || places.result != iterator.address
        || places.giver.isStale$()) {
      return;
    }
    long place = places.ask();
    if (place == AT_END) {
      throw new NoSuchElementException(
          Handle.describe(iterator) + " is at the end, where there is no element");
    }
    if (wasAtElement && place != AT_ELEMENT) {
      throw new IllegalStateException(
          Handle.describe(iterator) + " is no longer valid: its container has changed since");
    }
  }

  private String ending() {
    return giver.isStale$() || ask() == AT_ELEMENT ? null : "its container has changed since";
  }

  private long ask() {
    return Downcalls.call(stub, receiver, result);
  }
}
