package org.cxxtract.maven;

import java.io.File;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.MavenProjectHelper;
import org.cxxtract.plugin.TargetJars;
import org.cxxtract.plugin.ToolException;

/** Attaches a copy of the project's JAR for each target, with the target as its classifier. */
@Mojo(name = "jar-per-target", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class JarPerTargetMojo extends AbstractMojo {
  private final MavenProjectHelper helper;

  /** Whether to do nothing. */
  @Parameter(property = "cxxtract.skip")
  private boolean skip;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Inject
  public JarPerTargetMojo(MavenProjectHelper helper) {
    this.helper = helper;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      return;
    }
    File jar = project.getArtifact().getFile();
    if (jar == null || !jar.isFile()) {
      throw new MojoFailureException("jar-per-target needs the project's JAR. Run mvn package.");
    }
    try {
      TargetJars.write(jar.toPath(), jar.toPath().getParent())
          .forEach((target, copy) -> helper.attachArtifact(project, "jar", target, copy.toFile()));
    } catch (ToolException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot copy " + jar + ": " + e, e);
    }
  }
}
