package org.cxxtract.metadata;

/** The holders in a lifetime annotation that are not parameters. */
public final class Holder {
  /** The object that the method is called on. */
  public static final int RECEIVER = -1;

  /** What the method returns. */
  public static final int RESULT = -2;

  /** The process. */
  public static final int GLOBAL = -3;

  private Holder() {}
}
