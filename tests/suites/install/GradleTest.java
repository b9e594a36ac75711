package install;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import harness.Project;
import harness.Workspace;
import org.junit.jupiter.api.Test;

class GradleTest {
  /** TestKit comes only with Gradle, so those tests are in the plugin's own build. */
  @Test
  void thePluginsTestsPass() {
    String gradle = System.getenv("GRADLE");
    assumeFalse(gradle.isEmpty(), "there is no Gradle 9, and no micromamba to install it");
    new Workspace(Project.ROOT.resolve("java/gradle-plugin"))
        .run(gradle, "--no-daemon", "-Dmaven.repo.local=" + Installed.REPOSITORY, "check")
        .assertSuccess()
        .assertSays("PASSED");
  }
}
