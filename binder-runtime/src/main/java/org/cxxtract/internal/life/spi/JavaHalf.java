package org.cxxtract.internal.life.spi;

/** The Java half of an object of a Java subclass. It is the anchor of that object's wrapper. */
public interface JavaHalf {
  /** Tells it that C++ has taken the object over, or that Java has taken it back. */
  void ownedByCpp$(boolean isOwned);
}
