package org.cxxtract.internal.platform.windows;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.ThreadLocalRandom;
import org.cxxtract.internal.memory.Downcalls;

/**
 * A new folder for the DLLs of one load, which no other user can write to and no other JVM reads.
 *
 * <p>Windows cannot delete a DLL while it is loaded, so each JVM removes the folders that others
 * have left. Until its DLLs are loaded, a folder is held by an open file beside it.
 */
final class PrivateFolder implements AutoCloseable {
  private static final String PREFIX = "cxxtract-dlls-";
  private static final String HOLD = ".held";
  private static final int ATTEMPTS = 10;

  /** All rights for the owner, the system and administrators, and none inherited. */
  private static final String RIGHTS = "D:P(A;OICI;FA;;;OW)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)";

  private static boolean hasSwept;

  final File path;
  private final OutputStream hold;

  private PrivateFolder(File path) throws IOException {
    this.path = path;
    hold = new FileOutputStream(holdOf(path), true);
  }

  /** Callers must exclude one another. */
  static PrivateFolder create() throws IOException {
    File parent = new File(System.getProperty("java.io.tmpdir")).getAbsoluteFile();
    IOException cause = null;
    for (int attempt = 0; attempt < ATTEMPTS && cause == null; attempt++) {
      String name = PREFIX.concat(Long.toHexString(ThreadLocalRandom.current().nextLong()));
      try {
        PrivateFolder folder = new PrivateFolder(new File(parent.getCanonicalFile(), name));
        if (makeNew(folder.path)) {
          folder.sweep();
          return folder;
        }
        folder.letGo();
      } catch (IOException failure) {
        cause = failure;
      }
    }
    throw new IOException(
        "no folder for its DLLs can be made in %s. Name another with -Djava.io.tmpdir, or install them and use -Dcxxtract.library.path"
            .formatted(parent),
        cause);
  }

  void write(String name, byte[] bytes) throws IOException {
    // Not through a channel, which fails on an interrupted thread.
    try (OutputStream stream = new FileOutputStream(new File(path, name))) {
      stream.write(bytes);
    }
  }

  /** Removes all that has not been loaded. */
  @Override
  public void close() throws IOException {
    remove(path);
    letGo();
  }

  private void letGo() throws IOException {
    hold.close();
    var _ = holdOf(path).delete();
  }

  private static File holdOf(File folder) {
    return new File(folder.getPath().concat(HOLD));
  }

  /** It has its rights from the start, and this fails if anything has the name. */
  @SuppressWarnings("restricted")
  private static boolean makeNew(File folder) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment parse =
          SymbolLookup.libraryLookup("advapi32.dll", Arena.global())
              .findOrThrow("ConvertStringSecurityDescriptorToSecurityDescriptorW");
      // SECURITY_ATTRIBUTES has its size, and then the descriptor.
      MemorySegment attributes = arena.allocate(JAVA_LONG, 3);
      attributes.set(JAVA_INT, 0, (int) attributes.byteSize());
      long descriptor = attributes.address() + Long.BYTES;
      if ((int) Downcalls.call(parse, Win32.wide(arena, RIGHTS), 1, descriptor, 0) == 0) {
        return false;
      }
      long name = Win32.wide(arena, folder.getPath());
      boolean isMade = (int) Win32.call("CreateDirectoryW", name, attributes.address(), 0, 0) != 0;
      Win32.call("LocalFree", attributes.getAtIndex(JAVA_LONG, 1), 0, 0, 0);
      return isMade;
    }
  }

  private void sweep() {
    String[] names = hasSwept ? null : path.getParentFile().list();
    hasSwept = true;
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(PREFIX)) {
        File folder = new File(path.getParentFile(), name.replace(HOLD, ""));
        if ((holdOf(folder).delete() || !holdOf(folder).exists()) && isLikeThis(folder)) {
          remove(folder);
        }
      }
    }
  }

  /** Another user's link could lead to files that only this one may delete. */
  private boolean isLikeThis(File folder) {
    try {
      var kind = Files.readAttributes(folder.toPath(), BasicFileAttributes.class, NOFOLLOW_LINKS);
      return kind.isDirectory()
          && !kind.isOther()
          && Files.getOwner(folder.toPath(), NOFOLLOW_LINKS).equals(Files.getOwner(path.toPath()));
    } catch (IOException goneOrAnothers) {
      return false;
    }
  }

  private static void remove(File folder) {
    File[] files = folder.listFiles();
    for (File file : files == null ? new File[0] : files) {
      var _ = file.delete();
    }
    var _ = folder.delete();
  }
}
