package org.cxxtract.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
import org.cxxtract.plugin.ProjectModule;
import org.cxxtract.plugin.Tool;
import org.cxxtract.plugin.ToolArchive;
import org.cxxtract.plugin.ToolException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;

/** Binds C or C++ headers, and makes the binding a part of the project. */
@Mojo(
    name = "generate",
    defaultPhase = LifecyclePhase.GENERATE_SOURCES,
    requiresDependencyCollection = ResolutionScope.COMPILE,
    threadSafe = true)
public final class GenerateMojo extends BindingMojo {
  private static final int OLDEST_JDK = 25;

  private final ToolchainManager toolchains;
  private final RepositorySystem repositories;

  /**
   * A cxxtract command to use in place of the one from the repository: a path, or a name on PATH.
   */
  @Parameter(property = "cxxtract.executable")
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
  public GenerateMojo(ToolchainManager toolchains, RepositorySystem repositories) {
    this.repositories = repositories;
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
    Path command = executable == null ? fetchTool() : Tool.find(executable, searchPath, base);
    var tool = new Tool(command, base, javaHome());
    tool.checkVersion(execution.getVersion());
    tool.run(commandLine(base, output), getLog()::info, getLog()::warn);
    Outputs.unpack(output, sources, resources, hasJspecify());

    project.addCompileSourceRoot(sources.toString());
    var resource = new Resource();
    resource.setDirectory(resources.toString());
    project.addResource(resource);
  }

  private Path fetchTool() throws IOException {
    ToolArchive.checkHost();
    var archive =
        new DefaultArtifact(
            "org.cxxtract", "cxxtract", ToolArchive.CLASSIFIER, "zip", execution.getVersion());
    List<RemoteRepository> places =
        Stream.concat(
                project.getRemotePluginRepositories().stream(),
                project.getRemoteProjectRepositories().stream())
            .distinct()
            .toList();
    RepositorySystemSession resolver = session.getRepositorySession();
    try {
      ArtifactResult found =
          repositories.resolveArtifact(resolver, new ArtifactRequest(archive, places, null));
      Path cache = resolver.getLocalRepository().getBasedir().toPath().resolve(".cache/cxxtract");
      return ToolArchive.unpack(found.getArtifact().getFile().toPath(), cache);
    } catch (ArtifactResolutionException missing) {
      throw new ToolException(
          "Cannot fetch the tool. Add a repository that has it, or set the property"
              + " cxxtract.executable to its path.\n"
              + missing.getMessage());
    }
  }

  private ProjectModule module() {
    return ProjectModule.in(project.getCompileSourceRoots().stream().map(File::new).toList());
  }

  /** Only the POM can add it, since an IDE reads nothing else. */
  private boolean hasJspecify() throws IOException {
    boolean isPresent = project.getArtifactMap().containsKey("org.jspecify:jspecify");
    if (!isPresent) {
      getLog()
          .info("For Kotlin to enforce the binding's nullness, depend on org.jspecify:jspecify.");
    }
    return isPresent && module().canReadJspecify();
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
    String flag = module().nativeAccessFlag();
    String flags = project.getProperties().getProperty("argLine", "");
    if (!flags.contains(flag)) {
      project.getProperties().setProperty("argLine", (flags + " " + flag).strip());
    }
  }
}
