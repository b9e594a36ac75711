package org.cxxtract.internal.platform.linux;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Images;

/** Loads libraries from their bytes, leaving nothing on disk for anyone to swap or clean up. */
final class MemoryImages implements Images {
  private final String binding;
  private final Image stubs;
  private final boolean isPrepared;
  private final List<Path> onDisk = new ArrayList<>();

  MemoryImages(String binding, Image stubs, boolean isPrepared) {
    this.binding = binding;
    this.stubs = stubs;
    this.isPrepared = isPrepared;
  }

  @Override
  public String open(List<Image> bundle, List<String> imports) throws IOException {
    // Format 1 lists each library after those that it needs.
    boolean isSorted = isPrepared || bundle.size() <= 1;
    return openRoot(store(stubs), isSorted ? bundle : SearchOrder.of(stubs, bundle), imports);
  }

  @Override
  public String openInstalled(String file, List<String> imports) {
    String root = file;
    try {
      root = openRoot(file, List.of(), imports);
    } catch (IOException | UnsatisfiedLinkError refused) {
      // Where only installed code may run, it loads by itself. Any other fault comes up again.
    }
    // This also puts the file's own name in the JVM's log.
    DynamicLinker.open(binding, file);
    return root;
  }

  /**
   * Loads a stub library and its bundle at once, so that they link as one program's libraries do.
   * Returns the path of an empty library that needs them all.
   */
  private String openRoot(String file, List<Image> bundle, List<String> imports)
      throws IOException {
    synchronized (PROCESS_LOCK) {
      List<String> needed = new ArrayList<>(List.of(file));
      if (!bundle.isEmpty()) {
        needed.addAll(Bundle.place(bundle, this));
      }
      needed.addAll(imports);
      byte[] bytes = EmptyLibrary.write(stubs, "", needed, isPrepared ? "cxxtract_prepare_1" : "");
      String root = store(new Image("cxxtract-root", bytes));
      DynamicLinker.open(binding, root);
      return root;
    }
  }

  /** Returns the path of a new, empty library. */
  String storeAlias(String soname, List<String> needed) throws IOException {
    return store(new Image("cxxtract-alias", EmptyLibrary.write(stubs, soname, needed, "")));
  }

  /** Returns the path of a new file with these bytes. */
  String store(Image image) throws IOException {
    Path file = DynamicLinker.createMemoryFile(image.fileName());
    if (file == null) {
      onDisk.add(Files.createTempDirectory("cxxtract"));
      file = onDisk.getLast().resolve(image.fileName()).toAbsolutePath();
      onDisk.add(file);
    }
    // Not through a channel, which fails on an interrupted thread.
    try (OutputStream stream = new FileOutputStream(file.toFile())) {
      stream.write(image.bytes());
    }
    return file.toString();
  }

  @Override
  public void close() throws IOException {
    for (Path path : onDisk.reversed()) {
      Files.deleteIfExists(path);
    }
  }
}
