package org.cxxtract.plugin;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The tool as a Maven artifact: a ZIP file, which all builds on a machine unpack to one place. */
public final class ToolArchive {
  public static final String CLASSIFIER = "linux-x86_64";

  private final Path archive;
  private final ZipFile zip;

  private ToolArchive(Path archive, ZipFile zip) {
    this.archive = archive;
    this.zip = zip;
  }

  /** Throws unless the archive's tool can run on this machine. */
  public static void checkHost() {
    String host = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
    if (!host.toLowerCase(Locale.ROOT).matches("linux on (amd64|x86_64)")) {
      throw new ToolException(
          "cxxtract binds only on x86-64 Linux, and this is %s. Build the binding there, with the targets that you need, and depend on its JAR."
              .formatted(host));
    }
  }

  /** Returns the executable, after unpacking whatever of the archive {@code cache} lacks. */
  public static Path unpack(Path archive, Path cache) throws IOException {
    try (var zip = new ZipFile(archive.toFile())) {
      return new ToolArchive(archive, zip).unpackInto(cache).resolve("bin/cxxtract");
    } catch (ZipException damaged) {
      throw new ToolException(
          "%s is damaged (%s). Delete it, and build again."
              .formatted(archive, damaged.getMessage()));
    }
  }

  private Path unpackInto(Path cache) throws IOException {
    Path folder = cache.toAbsolutePath().normalize().resolve(contentName());
    if (missingFrom(folder).isEmpty()) {
      return folder;
    }
    Files.createDirectories(folder);
    // A file lock excludes only other processes. The interned path excludes this one's threads,
    // whichever class loader they have.
    synchronized (folder.toRealPath().toString().intern()) {
      try (var lock = FileChannel.open(folder.resolve(".lock"), CREATE, WRITE)) {
        lock.lock();
        for (ZipEntry entry : missingFrom(folder)) {
          write(entry, folder);
        }
      }
    }
    return folder;
  }

  /** A version is not enough, since a snapshot or a local install can change under it. */
  private String contentName() {
    String listing =
        zip.stream().map(entry -> entry.getName() + entry.getCrc()).collect(Collectors.joining());
    return UUID.nameUUIDFromBytes(listing.getBytes(StandardCharsets.UTF_8)).toString();
  }

  private List<? extends ZipEntry> missingFrom(Path folder) {
    return zip.stream()
        .filter(entry -> !entry.isDirectory() && !isUnpacked(entry, placeOf(entry, folder)))
        .toList();
  }

  private static boolean isUnpacked(ZipEntry entry, Path file) {
    return Files.isRegularFile(file)
        && file.toFile().length() == entry.getSize()
        && (!isProgram(file) || Files.isExecutable(file));
  }

  private static boolean isProgram(Path file) {
    return file.getParent().endsWith("bin");
  }

  private Path placeOf(ZipEntry entry, Path folder) {
    Path file = folder.resolve(entry.getName()).normalize();
    if (!file.startsWith(folder)) {
      throw new ToolException(archive + " has a file outside its own folder: " + entry.getName());
    }
    return file;
  }

  /** A file gets its name only when it is whole, so an interrupted run leaves nothing wrong. */
  private void write(ZipEntry entry, Path folder) throws IOException {
    Path file = placeOf(entry, folder);
    Path draft = folder.resolve(".draft");
    var checksum = new CRC32();
    try (InputStream bytes = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
      Files.copy(bytes, draft, REPLACE_EXISTING);
    }
    if (checksum.getValue() != entry.getCrc()) {
      throw new ZipException(entry.getName() + " has the wrong checksum");
    }
    if (isProgram(file)) {
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    Files.createDirectories(file.getParent());
    Files.move(draft, file, ATOMIC_MOVE);
  }
}
