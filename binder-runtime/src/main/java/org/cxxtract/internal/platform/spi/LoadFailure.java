package org.cxxtract.internal.platform.spi;

/** Says why a binding cannot be loaded. */
public final class LoadFailure {
  private LoadFailure() {}

  public static UnsatisfiedLinkError of(String binding, String reason, Throwable cause) {
    var error = new UnsatisfiedLinkError("Cannot load %s: %s.".formatted(binding, reason));
    error.initCause(cause);
    return error;
  }
}
