package org.cxxtract.internal.life;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.life.heap.StoredPointers;
import org.cxxtract.internal.life.threads.Pause;
import org.cxxtract.internal.life.threads.RunningCalls;

/** The parts of a {@link Life} that most objects do without. They change under the graph's lock. */
public final class LifeExtras {
  volatile KeptSet keeps;

  /** Whether the life may lie on a cycle of keepers, or be kept from one. */
  boolean mayCycle;

  /** The scopes of segments that alias the object. */
  volatile List<WeakReference<SegmentScopes.Alias>> aliases = List.of();

  /** Of a shared object: those that may hold it after Java has let go. */
  Set<Life> heirs;

  /** Of a shared pointer that was made for a call: its object. */
  public Life pointee;

  /** What must hold at each use. Once it does not, the life is closed. */
  public Lease.Probe probe;

  /** Its fields that point at what C++ may free. */
  volatile StoredPointers pointers;

  /** Null unless it has many values that were replaced during calls. */
  volatile RunningCalls runningCalls;

  // Of a keeper, for when it is garbage. Owners says what they are for.
  Life maker;
  boolean wasTiedDuringCall;
  boolean hasLostThread;

  /** Whether, as garbage, it has waited for a call on its maker and none came. */
  boolean hasWaitedInVain;

  boolean isUrgent;
  Owners.Waiting firstWaitForLock;

  // Of an owner. Its products are the newest object of each class that was made from it.
  Life[] products = Life.NONE;
  volatile Pause pause;
  volatile Owners.Waiting behindCalls;
  volatile Owners.Waiting behindLock;
  byte busyRetries;

  public Throwable madeAt;
  public Throwable closedAt;
}
