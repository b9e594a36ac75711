package org.cxxtract.internal.platform;

import org.cxxtract.internal.memory.CLibrary;
import org.cxxtract.internal.platform.linux.Linux;
import org.cxxtract.internal.platform.spi.OperatingSystem;
import org.cxxtract.internal.platform.windows.Windows;

/**
 * The system, the processor and the C++ library. This package and those in it have all that depends
 * on them. The rest of the binder assumes only 64-bit, little-endian addresses.
 */
public final class Platform {
  /** As in the resources of a binding's JAR, such as {@code linux-x86_64}. */
  public static final String NAME = PlatformName.CURRENT;

  public static final boolean IS_WINDOWS = CLibrary.IS_WINDOWS;

  public static final OperatingSystem SYSTEM = IS_WINDOWS ? new Windows() : new Linux();

  private Platform() {}
}
