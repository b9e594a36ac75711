package org.cxxtract.internal.platform.spi;

import java.io.IOException;
import java.util.List;

/**
 * Loads one stub library with all that it needs. {@code imports} are what it returned for the
 * bindings that this one imports, and its result is for {@link OperatingSystem#open}.
 */
public interface Images extends AutoCloseable {
  /** A literal, so that every copy of the runtime has the same. */
  Object PROCESS_LOCK = "cxxtract loads a library";

  /** Loads it from its bytes, together with its bundle. */
  String open(List<Image> bundle, List<String> imports) throws IOException;

  /** Loads it from the file that has those bytes. */
  String openInstalled(String file, List<String> imports) throws IOException;

  @Override
  void close() throws IOException;
}
