package org.cxxtract.internal.life.threads;

import java.lang.ref.PhantomReference;

/**
 * What a {@link Registry} lists and a {@link Watcher} hears of. A dozing watcher {@linkplain #run
 * runs} the first that the collector reports.
 */
public abstract class Tracked extends PhantomReference<Object> implements Runnable {
  /** Its place in its thread's order of creation. It is 0 until it is in a registry. */
  public long serial;

  protected Tracked(Object referent, Watcher watcher) {
    super(referent, watcher.queue);
  }

  public abstract boolean isDestroyed();
}
