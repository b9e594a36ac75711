package org.cxxtract.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolArchiveTest {
  @TempDir Path folder;

  private Path archiveOf(String text, String... names) throws IOException {
    Path archive = folder.resolve("tool.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(text.getBytes(UTF_8));
      }
    }
    return archive;
  }

  private Path unpack(Path archive) throws IOException {
    return ToolArchive.unpack(archive, folder.resolve("cache"));
  }

  @Test
  void buildsThatStartTogetherAllGetAWholeTool() throws Exception {
    String text = "x".repeat(2_000_000);
    Path archive = archiveOf(text, "bin/cxxtract", "lib/last");
    Callable<String> build = () -> Files.readString(unpack(archive).resolveSibling("../lib/last"));
    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (Future<String> seen : threads.invokeAll(Collections.nCopies(8, build))) {
      assertEquals(text.length(), seen.get().length());
    }
    threads.shutdown();
  }

  @Test
  void onlyWhatAnInterruptedRunLeftOutIsUnpackedAgain() throws IOException {
    Path archive = archiveOf("whole", "bin/cxxtract", "lib/absent", "lib/short");
    Path tool = unpack(archive);
    Path root = tool.getParent().getParent();
    Files.setLastModifiedTime(tool, FileTime.fromMillis(0));
    Files.delete(root.resolve("lib/absent"));
    Files.writeString(root.resolve("lib/short"), "wh");
    Files.writeString(root.resolve(".draft"), "half");

    assertEquals(tool, unpack(archive));
    assertTrue(Files.isExecutable(tool));
    assertEquals(0, Files.getLastModifiedTime(tool).toMillis());
    assertEquals("whole", Files.readString(root.resolve("lib/absent")));
    assertEquals("whole", Files.readString(root.resolve("lib/short")));
  }

  @Test
  void anArchiveThatChangesUnderItsVersionGetsItsOwnFolder() throws IOException {
    Path first = unpack(archiveOf("one", "bin/cxxtract"));
    Path second = unpack(archiveOf("two", "bin/cxxtract"));
    assertNotEquals(first, second);
    assertEquals("two", Files.readString(second));
  }

  @Test
  void aBadArchiveIsNamed() throws IOException {
    Path archive = archiveOf("text", "bin/cxxtract");
    Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 40));
    String message = assertThrows(ToolException.class, () -> unpack(archive)).getMessage();
    assertTrue(message.startsWith(archive + " is damaged"), message);

    assertThrows(ToolException.class, () -> unpack(archiveOf("text", "../../outside")));
    assertFalse(Files.exists(folder.resolve("outside")));
  }
}
