package install;

import harness.Project;
import harness.Workspace;
import java.nio.file.Path;

/** What {@code ./dev install} leaves: made once, and then moved. */
final class Installed {
  static final Path PREFIX = Project.ROOT.resolve("build/test-install/moved prefix");
  static final String REPOSITORY = System.getenv("MAVEN_REPOSITORY");

  static final Path ARCHIVE = Project.ROOT.resolve("build/dist/cxxtract-0.1.0-linux-x86_64.zip");

  static {
    var checkout = new Workspace(Project.ROOT).setenv("NO_BUILD", "1");
    checkout.run("rm", "-rf", "build/test-install").assertSuccess();
    checkout.run("./dev", "install", "build/test-install/first prefix").assertSuccess();
    checkout.run("mv", "build/test-install/first prefix", PREFIX.toString()).assertSuccess();
  }

  private Installed() {}

  /** A user in a copy of an example outside the checkout. */
  static Workspace inCopyOf(String example, Path folder) {
    var user = new Workspace(folder);
    user.run("cp", "-r", Project.ROOT.resolve("examples").resolve(example) + "/.", ".")
        .assertSuccess();
    return user;
  }
}
