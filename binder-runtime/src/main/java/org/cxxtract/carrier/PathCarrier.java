package org.cxxtract.carrier;

import java.nio.file.FileSystems;
import java.nio.file.Path;

/** A {@code std::filesystem::path}. */
public interface PathCarrier extends Carrier<Path> {
  /** Returns a path with this text. It is called on the prototype. */
  Carrier<Path> make(String text);

  /** Returns the path's text. */
  String text();

  @Override
  default void checkJava(Path value) {
    if (!value.getFileSystem().equals(FileSystems.getDefault())) {
      throw new IllegalArgumentException(
          value.toUri() + " is not in the default file system, which is all that C++ can reach");
    }
  }

  @Override
  default Carrier<Path> fromJava(Path value) {
    return make(value.toString());
  }

  @Override
  default Path toJava() {
    return Path.of(text());
  }
}
