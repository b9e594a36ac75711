package org.cxxtract.metadata;

/** How a call takes the object that it is called on. */
public enum Receiver {
  /** As a pointer to non-const, so a const object refuses the call. */
  MUTABLE,
  /** As a pointer to const. */
  CONST,
  /** Not at all. */
  NONE
}
