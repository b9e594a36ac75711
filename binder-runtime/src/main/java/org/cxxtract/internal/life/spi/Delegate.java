package org.cxxtract.internal.life.spi;

/** A Java object with a wrapper behind it. */
public interface Delegate {
  Object peer$();
}
