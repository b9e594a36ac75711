package org.cxxtract.gradle;

import java.io.IOException;
import java.nio.file.Path;
import org.cxxtract.plugin.Outputs;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Binds C or C++ headers. */
@CacheableTask
public abstract class GenerateBinding extends ToolTask {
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

  @TaskAction
  public void generate() throws IOException {
    runTool("--output=" + pathOf(getOutputDirectory()));
    Outputs.unpack(
        pathOf(getOutputDirectory()), pathOf(getJavaDirectory()), pathOf(getResourceDirectory()));
  }

  private static Path pathOf(DirectoryProperty directory) {
    return directory.get().getAsFile().toPath();
  }
}
