package org.cxxtract.internal;

/** Narrow text that is not UTF-8. The bound method that it passes through adds its twin's name. */
public final class InvalidTextException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private String twin;

  public InvalidTextException(int offset) {
    super("the text is not valid UTF-8 near byte " + offset);
  }

  public void nameTwin(String name) {
    if (twin == null) {
      twin = name;
    }
  }

  @Override
  public String getMessage() {
    return super.getMessage()
        + (twin == null ? "; the Bytes form of the method gives" : "; " + twin + " gives")
        + " its exact bytes";
  }
}
