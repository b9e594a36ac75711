package org.cxxtract.internal.life.spi;

/** What a program has been seen to do with the objects of one class. A stale read does no harm. */
public final class Habits {
  /** How often all threads were stopped to learn whether one was in a call on such an object. */
  public int handshakes;

  /** Whether they are made on one thread and ended on another. */
  public boolean changesThreads;

  /** Whether any has been collected without being closed, as one that holds a lock never is. */
  public boolean isLeftToCollector;
}
