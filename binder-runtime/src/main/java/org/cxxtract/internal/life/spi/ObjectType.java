package org.cxxtract.internal.life.spi;

/** What lifetimes need to know of a bound class. */
public interface ObjectType {
  String name();

  /** Returns the size in bytes, or 0 if it is not known. */
  long size();

  boolean isPlain();

  Habits habits();

  boolean isPolymorphic();

  /** Returns whether a raw pointer to it is enough to make a weak one. */
  boolean sharesItself();

  /** Returns whether Java hears of all that its library frees. */
  boolean isHeapWatched();

  /** Returns whether this is the other class or derives from it. */
  boolean derivesFrom(ObjectType other);

  /** Returns the class that its first bases lead up to, which may be itself. */
  ObjectType family();

  /** Returns whether its objects are destroyed through another, within which they may lie. */
  boolean hasMaker();

  /**
   * Returns whether an object of this class lives on when one of another, which points at it, is
   * destroyed: a body does when its fixture or a joint is.
   */
  boolean outlives(ObjectType other);

  /** Returns the address of a base within an object of this class. */
  long upcast(long address, ObjectType base);

  /** Returns how to free an object that C++ allocated, or null if nothing says. */
  Destructor destructor();

  /** Allocates room for one object, in the way that {@link #destructor} expects. */
  long allocateForCpp();
}
