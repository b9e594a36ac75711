package org.cxxtract.internal.platform;

/**
 * A C or C++ program starts in the "C" locale, and libraries count on that to read and write
 * numbers. The JVM adopts the user's, and has taken what it needs from it by the time Java runs.
 */
public final class ProcessLocale {
  private static final String PROPERTY = "cxxtract.locale";

  private ProcessLocale() {}

  /** Does so once in a process, as a library may then choose another. */
  public static void reset() {
    // Other copies of the runtime see the property too.
    String choice = (String) System.getProperties().putIfAbsent(PROPERTY, "keep");
    if (choice == null) {
      Platform.SYSTEM.resetLocale();
    } else if (!choice.equals("keep")) {
      throw new IllegalArgumentException(
          "-D%s=%s: the only value is keep".formatted(PROPERTY, choice));
    }
  }
}
