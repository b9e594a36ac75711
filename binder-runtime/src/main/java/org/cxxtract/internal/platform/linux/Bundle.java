package org.cxxtract.internal.platform.linux;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.cxxtract.internal.platform.spi.Image;

/**
 * Decides which of a JAR's libraries to load, and which the process has already.
 *
 * <p>Only the dynamic linker sees what every copy of the runtime has loaded. So each library gets a
 * <i>receipt</i>: an empty library that needs it, and whose name has its checksum.
 */
final class Bundle {
  private Bundle() {}

  /** One of its libraries, and what the process has under that name. */
  private static final class Member {
    final Image image;
    final String key;
    final boolean isNameFree;

    /** The paths that give the library which has the name, if that is the same; or null. */
    final List<String> loaded;

    Member(Image image) throws IOException {
      this.image = image;
      CRC32 checksum = new CRC32();
      checksum.update(image.bytes());
      key = image.fileName() + " " + image.bytes().length + " " + checksum.getValue();
      DynamicLinker.Loaded namesake = DynamicLinker.findLoaded(image.fileName());
      isNameFree = namesake == null;
      List<String> receipt = isNameFree ? null : readReceipt(key);
      boolean isInstalled = !isNameFree && receipt == null && holds(namesake.path(), image.bytes());
      loaded = isInstalled ? List.of(namesake.path()) : receipt;
    }
  }

  /** Returns the paths to load, in the order in which to search them. */
  static List<String> place(List<Image> libraries, MemoryImages images) throws IOException {
    List<Member> members = new ArrayList<>();
    StringBuilder clashes = new StringBuilder();
    for (Image library : libraries) {
      Member member = new Member(library);
      members.add(member);
      if (!member.isNameFree && member.loaded == null) {
        clashes.append(member.key);
      }
    }
    // A loaded library may be linked to another version of its neighbour. So where a name is taken,
    // only copies that were loaded beside the same versions will do.
    String variant = clashes.isEmpty() ? "" : " " + clashes.toString().hashCode();
    List<String> paths = new ArrayList<>();
    for (Member member : members) {
      List<String> loaded = clashes.isEmpty() ? member.loaded : readReceipt(member.key + variant);
      paths.addAll(loaded != null ? loaded : store(member, variant, images));
    }
    return paths;
  }

  private static List<String> store(Member member, String variant, MemoryImages images)
      throws IOException {
    String file = images.store(member.image);
    // One with no SONAME goes by its file's name, which a file in memory lacks.
    List<String> copy = List.of(file, images.storeAlias(member.image.fileName(), List.of(file)));
    List<String> paths = new ArrayList<>(copy);
    if (member.isNameFree) {
      paths.add(images.storeAlias(member.key, copy));
    }
    if (!variant.isEmpty()) {
      paths.add(images.storeAlias(member.key + variant, copy));
    }
    return paths;
  }

  private static List<String> readReceipt(String name) {
    DynamicLinker.Loaded receipt = DynamicLinker.findLoaded(name);
    return receipt == null ? null : EmptyLibrary.neededBy(receipt);
  }

  private static boolean holds(String file, byte[] bytes) throws IOException {
    if (new File(file).length() != bytes.length) {
      return false;
    }
    try (InputStream stream = new FileInputStream(file)) {
      return Arrays.equals(stream.readAllBytes(), bytes);
    }
  }
}
