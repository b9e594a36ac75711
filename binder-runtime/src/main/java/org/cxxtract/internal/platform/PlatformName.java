package org.cxxtract.internal.platform;

import java.util.List;
import java.util.Locale;
import org.cxxtract.internal.platform.spi.Processor;

/** The names of platforms. Unlike {@link Platform}, this class works on every system. */
public final class PlatformName {
  /** As in the resources of a binding's JAR, such as {@code linux-x86_64}. */
  public static final String CURRENT = systemName() + "-" + Processor.NAME;

  /** Those that cxxtract binds for. */
  public static final List<String> TARGETS =
      List.of("linux-x86_64", "linux-aarch64", "windows-x86_64");

  private PlatformName() {}

  private static String systemName() {
    return System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", -1)[0];
  }

  /** Says why a JAR for these platforms does not load here. */
  public static String notAmong(List<String> platforms) {
    return "its JAR has no native code for this platform, %s, but only for %s. %s"
        .formatted(
            CURRENT,
            String.join(", ", platforms),
            TARGETS.contains(CURRENT)
                ? "Bind it again with --target " + CURRENT
                : "cxxtract cannot bind for this one");
  }

  /** Returns the exception for something that only other platforms have. */
  public static UnsupportedOperationException lacks(String what, List<String> platforms) {
    return new UnsupportedOperationException(
        "%s exists only on %s, and this is %s"
            .formatted(what, String.join(" and ", platforms), CURRENT));
  }
}
