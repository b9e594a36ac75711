package org.cxxtract.plugin;

/** A fault in the user's build or headers, whose message names the cause and the fix. */
public final class ToolException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ToolException(String message) {
    super(message);
  }
}
