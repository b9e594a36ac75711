package org.cxxtract;

import java.lang.foreign.MemorySegment;

/**
 * The variable arguments that C gives to a callback, as a {@code va_list} or as {@code ...}.
 *
 * {@snippet :
 * set_log((level, pattern, arguments) -> IO.println(arguments.format(pattern)));
 * }
 *
 * <p>As in C, nothing tells how many there are or of what types: the caller vouches for that. It
 * can be passed on as the only value of a {@code va_list} parameter. Once the callback has returned
 * it throws {@link IllegalStateException}.
 */
public interface VaList {
  /** Returns what {@code vsnprintf} makes of the arguments that are left, and takes none. */
  String format(String pattern);

  /** The same for text in any encoding. */
  byte[] formatBytes(byte[] pattern);

  /** Takes an {@code int}, an enum or any smaller integer. */
  int nextInt();

  /** Takes an integer of 64 bits. */
  long nextLong();

  /** Takes a {@code double} or a {@code float}. */
  double nextDouble();

  /** Takes a {@code const char*}, which may be null. */
  String nextText();

  /** Takes any pointer, which may be null. */
  MemorySegment nextSegment();
}
