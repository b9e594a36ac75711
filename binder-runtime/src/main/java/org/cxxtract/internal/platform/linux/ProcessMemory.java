package org.cxxtract.internal.platform.linux;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.cxxtract.internal.memory.Downcalls;

/** What the system says of this process's memory. Nothing here fails for want of a file. */
final class ProcessMemory {
  private ProcessMemory() {}

  /** Returns how many bytes are in memory that no file backs, or 0 if that cannot be read now. */
  static long resident() {
    String status = read(new File("/proc/self/status"));
    return (numberAfter(status, "\nRssAnon:") + numberAfter(status, "\nRssShmem:")) * 1024;
  }

  /**
   * Returns the machine's memory, or the lowest limit of a control group that the process is in.
   */
  static long limit() {
    long pages = Downcalls.call(DynamicLinker.LIBC.findOrThrow("get_phys_pages"), 0, 0);
    long limit = pages > 0 ? pages * Paging.SIZE : Long.MAX_VALUE;
    String unified = "/";
    String legacy = "/";
    for (String line : read(new File("/proc/self/cgroup")).split("\n", -1)) {
      String[] parts = line.split(":", 3);
      if (parts.length == 3 && parts[1].isEmpty()) {
        unified = parts[2];
      } else if (parts.length == 3 && parts[1].contains("memory")) {
        legacy = parts[2];
      }
    }
    limit = lowest(limit, "/sys/fs/cgroup", unified, "memory.max");
    return lowest(limit, "/sys/fs/cgroup/memory", legacy, "memory.limit_in_bytes");
  }

  /** A container may have its own group at the root, whatever the path says. */
  private static long lowest(long bound, String root, String path, String name) {
    long lowest = bound;
    for (File group = new File(path); group != null; group = group.getParentFile()) {
      long limit = numberAfter(read(new File(root + group, name)), "");
      lowest = limit > 0 ? Math.min(lowest, limit) : lowest;
    }
    return lowest;
  }

  /** Returns 0 if there is no such label or number. */
  private static long numberAfter(String text, String label) {
    int start = text.indexOf(label);
    if (start < 0) {
      return 0;
    }
    String rest = text.substring(start + label.length()).stripLeading();
    long number = 0;
    for (int i = 0; i < rest.length() && Character.isDigit(rest.charAt(i)); i++) {
      number = 10 * number + (rest.charAt(i) - '0');
    }
    return number;
  }

  private static String read(File file) {
    try (InputStream stream = new FileInputStream(file)) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException missingOrNoDescriptor) {
      return "";
    }
  }
}
