package org.cxxtract;

import java.util.Objects;

/** Whatever C++ throws. */
public class CppException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String cppType;

  /**
   * Makes one with no stack trace yet: the bound method that throws it fills that in, so that the
   * trace starts at the header's line.
   *
   * @param message what {@code what()} says
   * @param cppType the qualified name of the type that was thrown
   */
  public CppException(String message, String cppType) {
    super(message);
    this.cppType = Objects.requireNonNull(cppType);
  }

  /** Returns the qualified name of the type that was thrown, such as {@code std::out_of_range}. */
  public String cppType() {
    return cppType;
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return cppType == null ? this : super.fillInStackTrace();
  }

  /** Adds the C++ type, which the message must not have, as that is exactly {@code what()}. */
  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    String text = super.toString();
    return getClass() == CppException.class && !text.endsWith(cppType)
        ? text + " (" + cppType + ")"
        : text;
  }
}
