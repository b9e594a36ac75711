package org.cxxtract.internal.platform.spi;

/** The processor that this JVM runs on. */
public final class Processor {
  public static final String NAME = System.getProperty("os.arch").replace("amd64", "x86_64");
  public static final boolean IS_AARCH64 = NAME.equals("aarch64");

  private Processor() {}
}
