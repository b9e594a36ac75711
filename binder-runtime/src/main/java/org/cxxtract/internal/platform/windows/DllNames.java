package org.cxxtract.internal.platform.windows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cxxtract.internal.platform.spi.Image;

/**
 * The names under which a binding's DLLs are loaded. An import goes to whichever DLL of its name
 * came first. So where another has a name, the binding's gets a new one, in its importers too.
 */
final class DllNames {
  /** So many letters at the end of a stem change. A name cannot grow in an importer's file. */
  private static final int CHANGED_LETTERS = 4;

  private static final int MOST_ATTEMPTS = 100_000;

  /** By the key of the name that the binding knows. */
  final Map<String, String> all = new LinkedHashMap<>();

  String of(String name) {
    return all.getOrDefault(PeFile.keyOf(name), name);
  }

  /** Names the libraries of a bundle, and returns the files of those that are not yet loaded. */
  List<Image> place(List<Image> bundle) throws IOException {
    List<PeFile> files = new ArrayList<>();
    for (Image library : bundle) {
      files.add(new PeFile(library.fileName(), library.bytes()));
      all.putIfAbsent(PeFile.keyOf(library.fileName()), library.fileName());
    }
    int[] attempts = new int[bundle.size()];
    List<Image> missing = new ArrayList<>();
    for (int i = 0; i < bundle.size(); i++) {
      Image library = bundle.get(i);
      Image placed = new Image(of(library.fileName()), files.get(i).withNames(all));
      long namesake = Win32.findLoaded(placed.fileName());
      if (namesake == 0) {
        missing.add(placed);
      } else if (!DllLoader.holds(Win32.fileOf(namesake), placed.bytes())) {
        // The same library gets the same names in turn, so that it finds an earlier copy of itself.
        rename(library.fileName(), Arrays.hashCode(library.bytes()), ++attempts[i]);
        missing.clear();
        i = -1;
      }
    }
    return missing;
  }

  /** Names a stub library, of which each class loader needs its own, and returns its file. */
  Image placeStubs(String name, PeFile file) throws IOException {
    byte[] bytes = file.withNames(all);
    all.put(PeFile.keyOf(name), name);
    for (int attempt = 1; Win32.findLoaded(of(name)) != 0; attempt++) {
      rename(name, 0, attempt);
    }
    return new Image(of(name), bytes);
  }

  private void rename(String name, int seed, int attempt) throws IOException {
    if (attempt > MOST_ATTEMPTS) {
      throw new IOException("the process has too many DLLs like " + name);
    }
    char[] letters = name.toCharArray();
    int end = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    long number = Integer.toUnsignedLong(seed) + attempt;
    for (int at = end - 1; at >= Math.max(0, end - CHANGED_LETTERS); at--) {
      letters[at] = Character.forDigit((int) (number % Character.MAX_RADIX), Character.MAX_RADIX);
      number /= Character.MAX_RADIX;
    }
    String alias = new String(letters);
    if (!all.containsValue(alias)) {
      all.put(PeFile.keyOf(name), alias);
    }
  }
}
