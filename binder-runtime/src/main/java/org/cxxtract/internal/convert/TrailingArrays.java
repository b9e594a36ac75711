package org.cxxtract.internal.convert;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;

/** An array of one or of no length at the end of a struct, for which C allocates more room. */
public final class TrailingArrays {
  private TrailingArrays() {}

  /**
   * Returns the length of any array in an object.
   *
   * @param declared the length in its type, or -1
   * @param counted what another member says, or -1
   */
  public static long lengthOf(long declared, long counted, Handle owner) {
    if (counted < 0) {
      return declared;
    }
    if (declared > 1) {
      return Math.min(counted, declared);
    }
    return hasRoom(declared, owner) ? counted : Math.max(declared, 0);
  }

  /** A struct that ends in an array of one can also be a member or an element like any other. */
  public static boolean hasRoom(long declared, Handle owner) {
    return !hasOnlyItsSize(owner) && !(declared == 1 && owner != null && owner.isHeld);
  }

  /** Java makes a struct with no room after it, whatever its count is set to. */
  static boolean hasOnlyItsSize(Handle owner) {
    if (owner == null || owner.isValue) {
      return owner != null;
    }
    Handle root = owner.root$();
    return root instanceof Wrapper whole
        ? Ownership.isExact(whole) && Borrowing.isInside(owner, whole)
        : owner.isHeld && (root.isOwned$() || (root.isValue && root.anchor != null));
  }
}
