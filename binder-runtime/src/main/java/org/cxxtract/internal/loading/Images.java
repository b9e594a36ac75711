package org.cxxtract.internal.loading;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads libraries from their bytes, leaving nothing on disk for anyone to swap or clean up. */
final class Images {
  private Images() {}

  /** Loads each image in turn, and returns the symbols of the last. */
  static SymbolLookup open(String binding, List<Image> images) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Image image : images) {
      Path file = DynamicLinker.createMemoryFile(image.fileName());
      if (file == null) {
        return openFromDisk(binding, images);
      }
      write(image, file);
      files.add(file);
    }
    return openFiles(binding, files);
  }

  /** For a system that forbids executable memory files, or has no /proc. */
  private static SymbolLookup openFromDisk(String binding, List<Image> images) throws IOException {
    Path folder = Files.createTempDirectory("cxxtract");
    List<Path> files = new ArrayList<>();
    try {
      for (Image image : images) {
        files.add(folder.resolve(image.fileName()));
        write(image, files.getLast());
      }
      return openFiles(binding, files);
    } finally {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
      Files.delete(folder);
    }
  }

  private static SymbolLookup openFiles(String binding, List<Path> files) {
    SymbolLookup last = null;
    for (Path file : files) {
      last = DynamicLinker.open(binding, file.toString());
    }
    return last;
  }

  /** Not through a channel, which fails on an interrupted thread. */
  private static void write(Image image, Path file) throws IOException {
    try (OutputStream stream = new FileOutputStream(file.toFile())) {
      stream.write(image.bytes());
    }
  }
}
