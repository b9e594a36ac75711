package org.cxxtract.internal.platform;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads libraries from their bytes, leaving nothing on disk for anyone to swap or clean up. */
public final class Images implements AutoCloseable {
  /** A literal, so that every copy of the runtime has the same. */
  private static final Object PROCESS_LOCK = "cxxtract loads a library";

  private final String binding;
  private final Image stubs;
  private final List<Path> onDisk = new ArrayList<>();

  public Images(String binding, Image stubs) {
    this.binding = binding;
    this.stubs = stubs;
  }

  /**
   * Loads a stub library and its bundle at once, so that they link as one program's libraries do.
   *
   * @param file the stub library's path
   * @param imports what this method returned for the bindings that it imports
   * @param isPrepared whether the stub library has a function to run before any initialiser
   * @return the path of an empty library that needs them all
   */
  public String open(String file, List<Image> bundle, List<String> imports, boolean isPrepared)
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
  public String store(Image image) throws IOException {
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
