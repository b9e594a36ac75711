package org.cxxtract.gradle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cxxtract.plugin.Outputs;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/**
 * Brings the names file up to date when the binding came from the cache, and the tool never ran.
 */
@UntrackedTask(because = "The names file is a source, which Gradle must never delete or replace")
public abstract class KeepNames extends DefaultTask {
  @Internal
  public abstract RegularFileProperty getGeneratedNames();

  @Internal
  public abstract RegularFileProperty getNames();

  @TaskAction
  public void keep() throws IOException {
    Path generated = getGeneratedNames().get().getAsFile().toPath();
    Path names = getNames().get().getAsFile().toPath();
    setDidWork(Outputs.writeIfChanged(names, Files.readAllBytes(generated)));
  }
}
