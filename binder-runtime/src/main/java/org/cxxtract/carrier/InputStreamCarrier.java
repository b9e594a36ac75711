package org.cxxtract.carrier;

import java.io.InputStream;
import org.cxxtract.internal.standard.StreamViews;

/** A {@code std::istream}. */
public interface InputStreamCarrier extends StreamCarrier<InputStream> {
  /** Reads at least one byte. Returns how many, 0 at the end, or -1 on an error. */
  long read(byte[] bytes, long count);

  /** Returns to Java's stream what C++ has fetched from it and not used. */
  void giveBack();

  @Override
  default InputStream wrap() {
    return new StreamViews.Input(this);
  }

  @Override
  default void copyBack(InputStream value) {
    giveBack();
  }
}
