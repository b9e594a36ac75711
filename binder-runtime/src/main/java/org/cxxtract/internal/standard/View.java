package org.cxxtract.internal.standard;

import org.cxxtract.carrier.Carrier;

/** A Java object that has no state but a C++ one, which can be passed back as it is. */
public interface View {
  Carrier<?> carrier();
}
