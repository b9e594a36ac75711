package install;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import harness.Result;
import harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From {@code ./dev publish} to a program that depends on a published binding. */
class PublishTest {
  private static final String OWN_NULLNESS = "org.cxxtract.metadata.NonNull";

  @TempDir static Path published;
  private static Workspace maintainer;

  @TempDir Path folder;

  @BeforeAll
  static void publish() {
    maintainer =
        new Workspace(published)
            .setenv("GNUPGHOME", published.resolve("keys").toString())
            .setenv("SIGNING_KEY", "test-key")
            .setenv("MAVEN_REPOSITORY", Installed.REPOSITORY)
            .setenv("NO_BUILD", "1");
    maintainer.run("mkdir", "-m700", "keys").assertSuccess();
    maintainer
        .run("gpg", "--batch", "--passphrase=", "--quick-generate-key", "test-key", "ed25519")
        .assertSuccess();
    maintainer
        .run(Project.ROOT + "/dev", "publish", "file://" + published + "/repository")
        .assertSuccess();
  }

  @AfterAll
  static void stopTheKeysAgent() {
    maintainer.run("gpgconf", "--kill", "gpg-agent");
  }

  /** Returns the URL of a copy of the repository, to which one test can add. */
  private String ownRepository(Workspace user) {
    user.run("cp", "-rl", published + "/repository", ".").assertSuccess();
    return "file://" + user.path("repository");
  }

  /** The folder has the program's JAR and its dependencies. */
  private static void assertRuns(Workspace user, String jars, boolean asModules) {
    List<String> program =
        asModules
            ? List.of(
                "--enable-native-access=org.cxxtract",
                "-p",
                jars,
                "-m",
                "example.app/example.app.Main")
            : List.of("-cp", jars + "/*", "example.app.Main");
    user.java(program).assertPrints("Hello, world");
    List<String> names =
        user.run("ls", jars).out().lines().map(name -> name.split("[-.]", -1)[0]).toList();
    assertEquals(List.of("app", "cxxtract", "greeter"), names);
  }

  private static Result bindingsClass(Workspace user) {
    String jar = "repository/example/greeter/1.0/greeter-1.0.jar";
    assertFalse(user.run("jar", "tf", jar).assertSuccess().out().contains("jspecify"));
    return user.run("javap", "-v", "-cp", jar, "example.greeter.Globals").assertSuccess();
  }

  @Test
  void everyArtifactHasWhatMavenCentralAsksFor() throws IOException {
    Path group = published.resolve("repository/org/cxxtract");
    for (String name : List.of("runtime", "maven-plugin", "gradle-plugin")) {
      for (String ending : List.of(".pom", ".jar", "-sources.jar", "-javadoc.jar")) {
        String file = "cxxtract-%s/0.1.0/cxxtract-%1$s-0.1.0%s".formatted(name, ending);
        assertTrue(Files.exists(group.resolve(file)), file);
      }
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(group)) {
      files = all.filter(file -> file.toString().matches(".*\\.(pom|jar|zip)")).toList();
    }
    assertEquals(3 * 4 + 4, files.size(), "with the parent, the marker, the tool and its POM");
    String parent =
        Files.readString(group.resolve("cxxtract-parent/0.1.0/cxxtract-parent-0.1.0.pom"));
    for (Path file : files) {
      maintainer.run("gpg", "--verify", file + ".asc").assertSuccess();
      assertTrue(Files.exists(Path.of(file + ".sha1")), file::toString);
      if (file.toString().endsWith(".pom")) {
        String own = Files.readString(file);
        String whole = own.contains("<parent>") ? own + parent : own;
        assertTrue(own.contains("<name>") && own.contains("<description>"), own);
        assertTrue(
            Stream.of("<url>", "<license>", "<developer>", "<scm").allMatch(whole::contains), own);
      }
    }
  }

  @Test
  void mavenPublishesABindingThatAnotherProjectRuns() {
    Workspace user = Installed.inCopyOf("publishing/maven", folder);
    String repository = "-Drepository=" + ownRepository(user);
    String local = "-Dmaven.repo.local=" + user.path("local");
    user.run("mvn", "-B", "-f", "greeter", repository, local, "deploy").assertSuccess();
    bindingsClass(user).assertSays(OWN_NULLNESS);

    // Nothing more is fetched.
    user.run("mv", "repository", "away").assertSuccess();
    user.run("mvn", "-B", "-o", "-f", "greeter", repository, local, "compile").assertSuccess();
    user.run("mv", "away", "repository").assertSuccess();

    user.run("rm", "-r", "local/example", "local/org/cxxtract", "local/.cache").assertSuccess();
    for (boolean asModules : List.of(true, false)) {
      user.run("mvn", "-B", "-f", "app", repository, local, "package").assertSuccess();
      user.run("cp", "app/target/app-1.0.jar", "app/target/dependency").assertSuccess();
      assertRuns(user, "app/target/dependency", asModules);
      user.run("rm", "-rf", "app/target", "app/src/main/java/module-info.java").assertSuccess();
    }
    assertFalse(
        Files.exists(user.path("local/org/cxxtract/cxxtract")), "the program fetched the tool");
  }

  @Test
  void gradlePublishesABindingThatAnotherProjectRuns() throws IOException {
    Workspace user = Installed.inCopyOf("publishing/gradle", folder);
    user.setenv("GRADLE_USER_HOME", user.path("home").toString())
        .write(
            "home/gradle.properties",
            "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    String repository = "-Prepository=" + ownRepository(user);
    String gradle = System.getenv("GRADLE");
    try {
      user.run(gradle, "-p", "greeter", repository, "publish").assertSuccess();
      bindingsClass(user).assertSays(OWN_NULLNESS);
      user.run(gradle, "-p", "greeter", repository, "--offline", "--rerun-tasks", "jar")
          .assertSuccess();
      for (boolean asModules : List.of(true, false)) {
        user.run(gradle, "-p", "app", repository, "installDist").assertSuccess();
        assertRuns(user, "app/build/install/app/lib", asModules);
        user.run("rm", "-f", "app/src/main/java/module-info.java").assertSuccess();
      }
    } finally {
      user.run(gradle, "--stop");
      awaitDaemons(user.path("home/daemon"));
    }
  }

  /** One that has been stopped still writes to its home, which is about to be deleted. */
  private static void awaitDaemons(Path logs) throws IOException {
    try (Stream<Path> files = Files.walk(logs)) {
      files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches("daemon-\\d+\\.out\\.log"))
          .flatMap(name -> ProcessHandle.of(Long.parseLong(name.replaceAll("\\D", ""))).stream())
          .forEach(daemon -> daemon.onExit().completeOnTimeout(daemon, 30, SECONDS).join());
    }
  }
}
