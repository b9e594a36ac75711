package org.cxxtract.gradle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * A names file, which the task that reads it also rewrites. The old text and the new give the same
 * binding, so they must be one input to Gradle. A note, which outlives {@code clean}, pairs them.
 */
record NamesFile(Path path, Path note) {
  /** What stands for the text in the task's inputs. */
  String state() throws IOException {
    String digest = digest();
    List<String> pair = Files.exists(note) ? Files.readAllLines(note) : List.of();
    return pair.size() == 2 && pair.get(0).equals(digest) ? pair.get(1) : digest;
  }

  /** Notes that the text, as it is now, was made from one in that state. */
  void derivesFrom(String state) throws IOException {
    Files.createDirectories(note.getParent());
    Files.write(note, List.of(digest(), state));
  }

  private String digest() throws IOException {
    byte[] text = Files.exists(path) ? Files.readAllBytes(path) : new byte[0];
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
