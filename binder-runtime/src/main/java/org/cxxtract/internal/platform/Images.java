package org.cxxtract.internal.platform;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads libraries from their bytes, leaving nothing on disk for anyone to swap or clean up. */
public final class Images implements AutoCloseable {
  private final String binding;
  private final List<Path> onDisk = new ArrayList<>();

  public Images(String binding) {
    this.binding = binding;
  }

  public SymbolLookup open(Image image) throws IOException {
    return DynamicLinker.open(binding, store(image).toString());
  }

  /** Loads a library that later ones ask for by its file name. */
  public void provide(Image image) throws IOException {
    Path file = store(image);
    DynamicLinker.open(binding, file.toString());
    open(ElfAlias.of(image, file));
  }

  private Path store(Image image) throws IOException {
    Path file = DynamicLinker.createMemoryFile(image.fileName());
    if (file == null) {
      onDisk.add(Files.createTempDirectory("cxxtract"));
      file = onDisk.getLast().resolve(image.fileName());
      onDisk.add(file);
    }
    // Not through a channel, which fails on an interrupted thread.
    try (OutputStream stream = new FileOutputStream(file.toFile())) {
      stream.write(image.bytes());
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    for (Path path : onDisk.reversed()) {
      Files.deleteIfExists(path);
    }
  }
}
