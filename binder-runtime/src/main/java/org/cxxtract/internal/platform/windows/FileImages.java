package org.cxxtract.internal.platform.windows;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Images;

/** Loads a stub library and all that it needs from files, which is the only way on Windows. */
final class FileImages implements Images {
  /** For the path of each stub library, what its binding calls its DLLs. */
  private static final Map<String, DllNames> LOADED = new HashMap<>();

  private final Image stubs;
  private final DllLoader loader;
  private final DllNames names = new DllNames();
  private PrivateFolder folder;

  FileImages(String binding, Image stubs) {
    this.stubs = stubs;
    loader = new DllLoader(binding);
  }

  @Override
  public String open(List<Image> bundle, List<String> imports) throws IOException {
    synchronized (PROCESS_LOCK) {
      PeFile file = begin(imports);
      List<Image> files = new ArrayList<>(names.place(bundle));
      files.add(names.placeStubs(stubs.fileName(), file));
      folder = PrivateFolder.create();
      for (Image image : files) {
        folder.write(image.fileName(), image.bytes());
      }
      return load(new File(folder.path, files.getLast().fileName()), file);
    }
  }

  @Override
  public String openInstalled(String path, List<String> imports) throws IOException {
    synchronized (PROCESS_LOCK) {
      names.all.put(PeFile.keyOf(stubs.fileName()), stubs.fileName());
      return load(new File(path).getCanonicalFile(), begin(imports));
    }
  }

  private PeFile begin(List<String> imports) throws IOException {
    for (String imported : imports) {
      names.all.putAll(LOADED.get(imported).all);
    }
    return new PeFile(stubs.fileName(), stubs.bytes());
  }

  private String load(File path, PeFile file) throws IOException {
    List<String> installed = readLibraries(file);
    loader.prefer(path.getParentFile());
    Map<String, Long> modules = new LinkedHashMap<>();
    for (Map.Entry<String, String> library : names.all.entrySet()) {
      if (!library.getKey().equals(PeFile.keyOf(stubs.fileName()))) {
        modules.put(library.getKey(), loader.require(library.getValue(), null));
      }
    }
    for (String library : installed) {
      loader.refuseNamesake(library);
      modules.put(library, loader.require(library, null));
    }
    introduce(modules, loader.load(path));
    LOADED.put(path.getPath(), names);
    return path.getPath();
  }

  /** Lists those that are not in a JAR. It imports only the ones that its stubs call. */
  private List<String> readLibraries(PeFile file) {
    List<String> installed = new ArrayList<>();
    for (String line : file.exportedText("cxxtract_reliance").split("\n", -1)) {
      String[] words = line.split(" ", line.startsWith("path ") ? 2 : 3);
      if (words[0].equals("library") && !names.all.containsKey(PeFile.keyOf(words[2]))) {
        installed.add(words[2]);
      } else if (words[0].equals("path")) {
        loader.noteBoundPath(words[1]);
      }
    }
    return installed;
  }

  private static void introduce(Map<String, Long> modules, long stubLibrary) {
    MemorySegment note =
        MemorySegment.ofAddress(Win32.exportOf(stubLibrary, "cxxtract_note_module"));
    try (Arena arena = Arena.ofConfined()) {
      for (Map.Entry<String, Long> module : modules.entrySet()) {
        Downcalls.call(note, arena.allocateFrom(module.getKey()).address(), module.getValue());
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (folder != null) {
      folder.close();
    }
  }
}
