package org.cxxtract.carrier;

import java.io.OutputStream;
import org.cxxtract.internal.standard.StreamViews;

/** A {@code std::ostream}. */
public interface OutputStreamCarrier extends StreamCarrier<OutputStream> {
  /** Writes bytes, and returns whether that worked. */
  boolean write(byte[] bytes, long count);

  /** Flushes, and returns whether that worked. */
  boolean flush();

  @Override
  default OutputStream wrap() {
    return new StreamViews.Output(this);
  }
}
