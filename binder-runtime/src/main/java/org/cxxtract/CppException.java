package org.cxxtract;

import java.util.Objects;
import org.cxxtract.carrier.Thrown;

/** Whatever C++ throws. */
public class CppException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String cppType;
  private final transient Thrown thrown;

  /**
   * Makes one with no stack trace yet: the bound method that throws it fills that in, so that the
   * trace starts at the header's line.
   *
   * @param message what {@code what()} says
   * @param cppType the qualified name of the type that was thrown
   */
  public CppException(String message, String cppType) {
    this(message, cppType, null);
  }

  /** Makes one that has the C++ object. Only the binder calls it. */
  public CppException(String message, String cppType, Thrown thrown) {
    super(message);
    this.thrown = thrown;
    this.cppType = Objects.requireNonNull(cppType);
  }

  /** Returns the qualified name of the type that was thrown, such as {@code std::out_of_range}. */
  public String cppType() {
    return cppType;
  }

  /**
   * Returns what was thrown: an object or a pointer to one as its bound class or a base, an enum, a
   * number as its box, or text as a {@code String}. It keeps the C++ exception alive.
   *
   * @throws ClassCastException if it is not of that type
   */
  public <T> T thrown(Class<T> type) {
    Object object = type.isInstance(this) ? this : thrown == null ? null : thrown.as(type);
    if (type == String.class
        && cppType.matches("char( const)?\\*|std::string|std::basic_string<char,.*")) {
      object = getMessage();
    }
    if (object == null) {
      throw new ClassCastException("C++ threw " + cppType + ", which is no " + type.getName());
    }
    return type.cast(object);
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
