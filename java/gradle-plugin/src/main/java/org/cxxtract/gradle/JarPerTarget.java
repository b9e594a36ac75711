package org.cxxtract.gradle;

import java.io.IOException;
import javax.inject.Inject;
import org.cxxtract.plugin.TargetJars;
import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.work.DisableCachingByDefault;

/** Writes a copy of the project's JAR for each target, with the native code of that one alone. */
@DisableCachingByDefault(because = "It only copies")
public abstract class JarPerTarget extends DefaultTask {
  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getJar();

  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  @Inject
  protected abstract FileSystemOperations getFiles();

  static void register(Project project) {
    TaskProvider<Jar> jar = project.getTasks().named("jar", Jar.class);
    DirectoryProperty build = project.getLayout().getBuildDirectory();
    project
        .getTasks()
        .register("jarPerTarget", JarPerTarget.class)
        .configure(
            task -> {
              task.setGroup("build");
              task.setDescription("Writes a JAR for each platform of the bindings.");
              task.getJar().convention(jar.flatMap(Jar::getArchiveFile));
              task.getOutputDirectory().convention(build.dir("libs-per-target"));
            });
  }

  @TaskAction
  public void write() throws IOException {
    // Those of targets that have been dropped.
    getFiles()
        .delete(
            old ->
                old.delete(
                    getOutputDirectory()
                        .getAsFileTree()
                        .matching(files -> files.include("*.jar"))));
    TargetJars.write(
        getJar().get().getAsFile().toPath(), getOutputDirectory().get().getAsFile().toPath());
  }
}
