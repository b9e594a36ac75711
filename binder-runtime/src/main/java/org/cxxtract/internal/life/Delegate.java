package org.cxxtract.internal.life;

/** A Java object with a wrapper behind it. */
public interface Delegate {
  Object peer$();
}
