package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/** Makes each {@code @TempDir} without a SecureRandom, whose seeding crashes Java under Wine 8. */
public final class TemporaryFolders implements TempDirFactory {
  @Override
  public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test)
      throws IOException {
    String name = "junit-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    return Files.createDirectory(Path.of(System.getProperty("java.io.tmpdir"), name));
  }
}
