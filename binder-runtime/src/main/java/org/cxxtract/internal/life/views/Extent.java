package org.cxxtract.internal.life.views;

import org.cxxtract.internal.life.Handle;

/** The anchor of an array's element, which knows how far the array goes. */
public final class Extent {
  private final Object anchor;
  private final long element;
  private final long stride;
  private final long remaining;

  private Extent(Object anchor, long element, long stride, long remaining) {
    this.anchor = anchor;
    this.element = element;
    this.stride = stride;
    this.remaining = remaining;
  }

  /** Notes how many elements there are from a view on. */
  public static void note(Handle view, long stride, long remaining) {
    Object anchor = view.anchor instanceof Extent outer ? outer.anchor : view.anchor;
    view.anchor = new Extent(anchor, view.address, stride, remaining);
  }

  /** Counts the objects of a size that lie at a handle, which is 1 unless it is in an array. */
  public static long remaining(Handle view, long stride) {
    return view.anchor instanceof Extent extent
            && extent.element == view.address
            && extent.stride == stride
        ? extent.remaining
        : 1;
  }
}
