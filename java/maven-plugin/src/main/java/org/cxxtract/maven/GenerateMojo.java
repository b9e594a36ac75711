package org.cxxtract.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.cxxtract.plugin.Outputs;
import org.cxxtract.plugin.Tool;
import org.cxxtract.plugin.ToolException;

/** Binds C or C++ headers, and makes the binding a part of the project. */
@Mojo(
    name = "generate",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyCollection = ResolutionScope.COMPILE,
    threadSafe = true)
public final class GenerateMojo extends BindingMojo {
  private static final int OLDEST_JDK = 25;

  private final ToolchainManager toolchains;

  /** The cxxtract command: a path, or a name on PATH. */
  @Parameter(property = "cxxtract.executable", defaultValue = "cxxtract")
  private String executable;

  /** Whether to do nothing. */
  @Parameter(property = "cxxtract.skip")
  private boolean skip;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  private MojoExecution execution;

  @Inject
  public GenerateMojo(ToolchainManager toolchains) {
    this.toolchains = toolchains;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      return;
    }
    try {
      checkRuntimeDependency();
      generate();
      enableNativeAccess();
    } catch (ToolException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot run cxxtract: " + e, e);
    }
  }

  private void generate() throws IOException {
    Path base = project.getBasedir().toPath();
    Path target = Path.of(project.getBuild().getDirectory());
    String id = execution.getExecutionId();
    Path output = target.resolve("cxxtract").resolve(id);
    Path sources = target.resolve("generated-sources").resolve("cxxtract-" + id);
    Path resources = target.resolve("generated-resources").resolve("cxxtract-" + id);

    String searchPath = System.getenv().getOrDefault("PATH", "");
    var tool = new Tool(Tool.find(executable, searchPath, base), base, javaHome());
    tool.checkVersion(execution.getVersion());
    tool.run(commandLine(base, output), getLog()::info, getLog()::warn);
    Outputs.unpack(output, sources, resources);

    project.addCompileSourceRoot(sources.toString());
    var resource = new Resource();
    resource.setDirectory(resources.toString());
    project.addResource(resource);
  }

  private String javaHome() {
    Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
    String javac = toolchain == null ? null : toolchain.findTool("javac");
    if (javac != null) {
      return Path.of(javac).getParent().getParent().toString();
    }
    if (Runtime.version().feature() < OLDEST_JDK) {
      getLog()
          .warn(
              "A binding needs JDK %d or newer, but Maven runs on %s. Set JAVA_HOME, or select a toolchain."
                  .formatted(OLDEST_JDK, Runtime.version()));
    }
    return System.getProperty("java.home");
  }

  /** A plugin cannot add a dependency that the project's own users would see. */
  private void checkRuntimeDependency() {
    Artifact runtime = project.getArtifactMap().get("org.cxxtract:cxxtract-runtime");
    if (runtime == null || !runtime.getBaseVersion().equals(execution.getVersion())) {
      throw new ToolException(
          """
          The binding needs this in the project's <dependencies>:
          <dependency>
            <groupId>org.cxxtract</groupId>
            <artifactId>cxxtract-runtime</artifactId>
            <version>%s</version>
          </dependency>
          """
              .formatted(execution.getVersion()));
    }
  }

  /** Surefire and Failsafe read the property argLine. */
  private void enableNativeAccess() {
    Path descriptor = Path.of(project.getBuild().getSourceDirectory(), "module-info.java");
    String flag = Outputs.nativeAccessFlag(Files.exists(descriptor));
    String flags = project.getProperties().getProperty("argLine", "");
    if (!flags.contains(flag)) {
      project.getProperties().setProperty("argLine", (flags + " " + flag).strip());
    }
  }
}
