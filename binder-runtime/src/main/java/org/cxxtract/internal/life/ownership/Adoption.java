package org.cxxtract.internal.life.ownership;

import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Life;

/**
 * The probe of a life that has adopted others. Those know only that life, so if it is adopted in
 * turn, as in a tree that is built from the leaves up, it has to end with its own owner.
 */
final class Adoption implements Lease.Probe {
  /** The lives of what has adopted it. The first is that object's own. */
  private Life[] owners = Life.NONE;

  private Adoption() {}

  /** Notes that an object, whose life is given, now belongs to a root. The caller has the lock. */
  static void note(Life adopted, Handle root) {
    Life[] owners = Borrowing.livesOf(root);
    if (owners.length == 0) {
      return;
    }
    Life owner = owners[0];
    if (!owner.is(Life.State.LEASE) && owner.extras().probe == null) {
      owner.extras.probe = new Adoption();
    }
    Adoption adoption = of(adopted);
    if (adoption != null && !adoption.isAtOrAbove(owner)) {
      adoption.owners = owners;
      adopted.watch();
    }
  }

  /** Notes that Java has taken an object back. */
  static void undo(Life life) {
    Adoption adoption = of(life);
    if (adoption != null) {
      adoption.owners = Life.NONE;
    }
  }

  private static Adoption of(Life life) {
    return life.extras != null && life.extras.probe instanceof Adoption adoption ? adoption : null;
  }

  private Adoption parent() {
    return owners.length == 0 ? null : of(owners[0]);
  }

  private boolean isAtOrAbove(Life other) {
    for (Adoption next = of(other); next != null; next = next.parent()) {
      if (next == this) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String ending() {
    for (Adoption next = this; next != null; next = next.parent()) {
      for (Life owner : next.owners) {
        if (owner.isClosed()) {
          return "belonged to " + owner.describe() + ", which " + owner.ending;
        }
      }
    }
    return null;
  }
}
