package org.cxxtract.carrier;

import java.util.List;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.platform.PlatformName;
import org.cxxtract.internal.platform.spi.LoadFailure;

/** What the code of a binding for several platforms asks about the one that it runs on. */
public final class CurrentPlatform {
  private CurrentPlatform() {}

  /**
   * Returns its name.
   *
   * @throws UnsatisfiedLinkError if it is none of the binding's platforms
   */
  public static String among(String binding, String... platforms) {
    if (!List.of(platforms).contains(PlatformName.CURRENT)) {
      throw LoadFailure.of(binding, PlatformName.notAmong(List.of(platforms)), null);
    }
    return PlatformName.CURRENT;
  }

  /** Returns the exception for something that only other platforms have. */
  public static UnsupportedOperationException lacks(String what, String... platforms) {
    return PlatformName.lacks(what, List.of(platforms));
  }

  /** Returns the value of a constant, if this platform has the interface that holds it. */
  public static <T> T constant(Class<?> holder, T value) {
    Declaration.of(holder).checkPresent("each constant of " + holder.getName());
    return value;
  }
}
