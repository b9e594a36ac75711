package org.cxxtract.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/**
 * Lists the files that a binding is made from. Gradle wants a task's inputs before it runs, and
 * only a parse tells which headers are included.
 */
@DisableCachingByDefault(because = "Its result depends on the files that it lists")
public abstract class ScanInputs extends ToolTask {
  private static final String LIST = "inputs.txt";
  private static final String STAMPS = "stamps.txt";

  /** Files whose arrival can change what is read. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getWatchedFiles();

  @OutputDirectory
  public abstract DirectoryProperty getListDirectory();

  @TaskAction
  public void scan() throws IOException {
    File folder = getListDirectory().get().getAsFile();
    runTool("--quiet", "--output=" + folder, "--list-inputs=" + new File(folder, LIST));
    Files.writeString(folder.toPath().resolve(STAMPS), stamps(folder));
  }

  /** Whether no listed file has been touched. */
  boolean listIsCurrent() {
    File folder = getListDirectory().get().getAsFile();
    Path stamps = folder.toPath().resolve(STAMPS);
    return Files.exists(stamps) && read(stamps).equals(stamps(folder));
  }

  static List<File> listedIn(File folder) {
    Path list = folder.toPath().resolve(LIST);
    return Files.exists(list) ? read(list).lines().map(File::new).toList() : List.of();
  }

  private static String stamps(File folder) {
    return listedIn(folder).stream()
        .map(file -> file.lastModified() + " " + file.length())
        .collect(Collectors.joining("\n"));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
