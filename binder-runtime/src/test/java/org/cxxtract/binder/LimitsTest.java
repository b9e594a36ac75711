package org.cxxtract.binder;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.spi.ToolProvider;
import org.cxxtract.Binder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Interfaces as large as Java allows. */
class LimitsTest {
  private static final int METHODS = 20_000;
  private static final int PARAMETERS = 100;

  @Test
  void manyMethodsAndManyParameters(@TempDir Path folder) throws Exception {
    StringBuilder source =
        new StringBuilder(
            """
            import org.cxxtract.metadata.*;
            @Library("libc.so.6") @NativeScope(library = Huge.class) public interface Huge {
            """);
    for (int i = 0; i < METHODS; i++) {
      source.append("@Call(value = \"abs\", direct = true) int abs%d(int value);\n".formatted(i));
    }
    source.append("@Call(value = \"labs\", direct = true) long wide(long value");
    for (int i = 1; i < PARAMETERS; i++) {
      source.append(", long unused").append(i);
    }
    Path file = Files.writeString(folder.resolve("Huge.java"), source.append("); }"));
    String classPath = System.getProperty("java.class.path");
    assertEquals(
        0,
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(System.out, System.err, "-proc:none", "-cp", classPath, file.toString()));

    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> huge = loader.loadClass("Huge");
      Object libc = Binder.bind(huge);
      assertEquals(3, huge.getMethod("abs0", int.class).invoke(libc, -3));
      assertEquals(4, huge.getMethod("abs" + (METHODS - 1), int.class).invoke(libc, -4));
      Class<?>[] longs = Collections.nCopies(PARAMETERS, long.class).toArray(Class<?>[]::new);
      Object[] arguments = Collections.nCopies(PARAMETERS, -5L).toArray();
      assertEquals(5L, huge.getMethod("wide", longs).invoke(libc, arguments));
    }
  }
}
