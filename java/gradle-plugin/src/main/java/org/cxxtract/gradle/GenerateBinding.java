package org.cxxtract.gradle;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cxxtract.plugin.Outputs;
import org.cxxtract.plugin.ProjectModule;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.SetProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Binds C or C++ headers. */
@CacheableTask
public abstract class GenerateBinding extends ToolTask {
  /** In the output directory, so that the cache has it. */
  static final String NAMES_COPY = "names.txt";

  /** Their paths matter, since the stub library records where its libraries and headers are. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getInputFiles();

  /** The command's own outputs, report.json among them. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  @OutputDirectory
  public abstract DirectoryProperty getJavaDirectory();

  @OutputDirectory
  public abstract DirectoryProperty getResourceDirectory();

  @Internal
  public abstract Property<Boolean> getDeclaresJspecify();

  /** Where the project may have a module-info.java. */
  @Internal
  public abstract SetProperty<File> getSourceFolders();

  @Input
  public String getNamesState() throws IOException {
    NamesFile names = namesFile();
    return names == null ? "" : names.state();
  }

  @Input
  public boolean getHasJspecify() throws IOException {
    return getDeclaresJspecify().get()
        && ProjectModule.in(getSourceFolders().get()).canReadJspecify();
  }

  @TaskAction
  public void generate() throws IOException {
    String namesState = getNamesState();
    runTool("--output=" + pathOf(getOutputDirectory()));
    NamesFile names = namesFile();
    if (names != null) {
      names.derivesFrom(namesState);
      Files.copy(names.path(), pathOf(getOutputDirectory()).resolve(NAMES_COPY), REPLACE_EXISTING);
    }
    Outputs.unpack(
        pathOf(getOutputDirectory()),
        pathOf(getJavaDirectory()),
        pathOf(getResourceDirectory()),
        getHasJspecify());
  }

  private NamesFile namesFile() {
    Path path = getBinding().get().namesFile();
    Path note =
        getLayout()
            .getProjectDirectory()
            .file(".gradle/cxxtract/" + getName())
            .getAsFile()
            .toPath();
    return path == null ? null : new NamesFile(path, note);
  }

  private static Path pathOf(DirectoryProperty directory) {
    return directory.get().getAsFile().toPath();
  }
}
