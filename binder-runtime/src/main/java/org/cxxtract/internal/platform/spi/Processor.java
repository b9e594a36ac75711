package org.cxxtract.internal.platform.spi;

/** The processor that this JVM runs on. */
public final class Processor {
  public static final String NAME = System.getProperty("os.arch").replace("amd64", "x86_64");
  public static final boolean IS_AARCH64 = NAME.equals("aarch64");

  /**
   * Whether other threads may see a load overtake an earlier load, or a store overtake anything. On
   * x86-64 they cannot, and a fence against that would only hinder the JIT.
   */
  public static final boolean IS_WEAKLY_ORDERED = !NAME.equals("x86_64");

  private Processor() {}
}
