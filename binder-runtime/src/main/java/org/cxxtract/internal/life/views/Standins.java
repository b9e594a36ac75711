package org.cxxtract.internal.life.views;

import java.util.function.Predicate;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Wrapper;

/** Second wrappers of a carrier, through which its parts get the lifetimes that they need. */
public final class Standins {
  private Standins() {}

  /**
   * Returns a wrapper whose views throw once Java has restructured the container, or once a
   * condition has failed. The condition is tested at each use, while the container is held open.
   */
  @SuppressWarnings("unchecked")
  public static <C> C watched(C container, Predicate<? super C> condition) {
    Wrapper original = Wrapper.of(container);
    Wrapper standin = bare(original);
    Lease.lendElement(original, standin);
    // This one has no root, or a keeper of a view would hold the container for good.
    C rootless = (C) bare(original);
    Lease.open(() -> condition.test(rootless) ? null : "C++ has changed its container since")
        .lendTo(standin);
    return (C) standin;
  }

  /**
   * Returns a wrapper that borrows as a plain value does, where an owned object would keep its
   * lenders from being destroyed. The object itself goes once nothing reaches it.
   */
  public static Wrapper asValue(Wrapper owned) {
    Wrapper value = bare(owned);
    value.isValue = true;
    value.anchor = owned;
    return value;
  }

  /** Returns a wrapper that is tied to nothing but its memory. */
  public static Wrapper bare(Wrapper original) {
    Wrapper copy = original.blank$();
    copy.type = original.type;
    copy.address = original.address;
    copy.readOnly = original.readOnly;
    copy.shareGeneration$(original);
    return copy;
  }
}
