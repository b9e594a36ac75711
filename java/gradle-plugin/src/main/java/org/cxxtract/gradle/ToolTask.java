package org.cxxtract.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.cxxtract.plugin.Tool;
import org.cxxtract.plugin.ToolArchive;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.jvm.toolchain.JavaCompiler;
import org.gradle.work.DisableCachingByDefault;

/** A task that runs the command for a binding. */
@DisableCachingByDefault(because = "Its subclasses decide")
public abstract class ToolTask extends DefaultTask {
  @Internal
  public abstract Property<Binding> getBinding();

  @Internal
  public abstract Property<String> getExecutable();

  /** The tool from the repository. It is empty if an executable is named. */
  @Internal
  public abstract ConfigurableFileCollection getArchive();

  @Internal
  public abstract DirectoryProperty getUnpackedTools();

  @Nested
  public abstract Property<JavaCompiler> getCompiler();

  @Inject
  protected abstract ProjectLayout getLayout();

  @Inject
  protected abstract ProviderFactory getProviders();

  @Input
  public List<String> getCommandLine() throws IOException {
    return getBinding().get().commandLine(projectFolder());
  }

  /** The executable that is named, or else the archive. */
  @InputFile
  @PathSensitive(PathSensitivity.NONE)
  public File getToolFile() {
    if (!getExecutable().isPresent()) {
      ToolArchive.checkHost();
      return getArchive().getSingleFile();
    }
    String searchPath = getProviders().environmentVariable("PATH").getOrElse("");
    return Tool.find(getExecutable().get(), searchPath, projectFolder()).toFile();
  }

  final void runTool(String... first) throws IOException {
    String javaHome = getCompiler().get().getMetadata().getInstallationPath().toString();
    Path file = getToolFile().toPath();
    Path cache = getUnpackedTools().get().getAsFile().toPath();
    Path command = getExecutable().isPresent() ? file : ToolArchive.unpack(file, cache);
    var tool = new Tool(command, projectFolder(), javaHome);
    tool.checkVersion(CxxtractPlugin.VERSION);
    List<String> arguments = new ArrayList<>(List.of(first));
    arguments.addAll(getCommandLine());
    tool.run(arguments, getLogger()::lifecycle, getLogger()::warn);
  }

  private Path projectFolder() {
    return getLayout().getProjectDirectory().getAsFile().toPath();
  }
}
