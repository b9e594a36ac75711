package install;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Result;
import harness.Workspace;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationOutputHandler;
import org.apache.maven.shared.invoker.MavenInvocationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenTest {
  private static final String SECOND_BINDING =
      """
      <execution>
        <id>limits</id>
        <goals><goal>generate</goal></goals>
        <configuration>
          <headers><header>limits.hpp</header></headers>
          <includeDirs><dir>vendor</dir></includeDirs>
          <defines><define>SCALE=10</define></defines>
          <imports><import>target/cxxtract/default</import></imports>
          <headerClassName>Limits</headerClassName>
        </configuration>
      </execution>
      """;

  @TempDir Path folder;
  private Workspace user;

  @BeforeEach
  void copyExample() {
    user = Installed.inCopyOf("maven", folder);
  }

  private Result maven(String... arguments) throws MavenInvocationException {
    var log = new StringWriter();
    InvocationOutputHandler toLog = line -> log.append(line).append('\n');
    var request =
        new DefaultInvocationRequest()
            .setMavenHome(Path.of(System.getenv("MAVEN_HOME")).toFile())
            .setBaseDirectory(folder.toFile())
            .setLocalRepositoryDirectory(Path.of(Installed.REPOSITORY).toFile())
            .setBatchMode(true)
            .setNoTransferProgress(true)
            .setOutputHandler(toLog)
            .setErrorHandler(toLog)
            .addArgs(List.of(arguments));
    int status = new DefaultInvoker().execute(request).getExitCode();
    return new Result(List.of(arguments), status, log.toString(), "");
  }

  private void editPom(String regex, String replacement) {
    user.write("pom.xml", user.read("pom.xml").replaceFirst(regex, replacement));
  }

  @Test
  void theExamplePassesAndItsJarHoldsTheBinding() throws MavenInvocationException {
    Result build = maven("verify").assertSuccess().assertSays("Tests run: 1, Failures: 0");
    assertFalse(build.out().contains("restricted method"), build::toString);
    assertTrue(user.read("src/main/cxxtract/default.names").contains("example.tally.Tally = "));
    user.run(
        "install",
        "-Dt",
        "out",
        "target/tally-1.0.jar",
        Installed.PREFIX + "/share/cxxtract/cxxtract-runtime.jar");
    user.runMain("void main() { IO.println(example.tally.Tally.create().count(\"a\")); }")
        .assertPrints("0");
  }

  @Test
  void eachTargetGetsAJarWithItsOwnNativeCode() throws MavenInvocationException {
    editPom("</goals>", "<goal>jar-per-target</goal></goals>");
    maven("package", "-DskipTests", "-Dcxxtract.targets=linux-x86_64,linux-aarch64")
        .assertSuccess();
    String jar = Path.of(System.getProperty("java.home"), "bin/jar").toString();
    user.run(jar, "tf", "target/tally-1.0.jar").assertSays("/linux-x86_64/", "/linux-aarch64/");
    Result part = user.run(jar, "tf", "target/tally-1.0-linux-aarch64.jar");
    part.assertSays("Tally.class", "/linux-aarch64/libtally_stubs.so");
    assertFalse(part.out().contains("/linux-x86_64/lib"), part::toString);
  }

  @Test
  void eachBindingIsMadeAgainOnlyWhenItsHeadersChange() throws MavenInvocationException {
    user.write("vendor/limits.hpp", "#include \"base.hpp\"\nconstexpr int kMost = BASE * SCALE;")
        .write("vendor/base.hpp", "#define BASE 1");
    editPom("</executions>", SECOND_BINDING + "</executions>");
    maven("compile").assertSuccess();
    maven("compile").assertSuccess().assertSays("Nothing to compile");

    user.write("vendor/base.hpp", "#define BASE 2");
    maven("compile")
        .assertSuccess()
        .assertSays(
            "Up to date: " + user.path("target/cxxtract/default/tally.jar"),
            "Wrote " + user.path("target/cxxtract/limits/limits.jar"));
    user.run("javap", "-constants", "target/classes/limits/Limits.class").assertSays("kMost = 20");
  }

  @Test
  void aHeadersErrorHasItsFileAndLine() throws MavenInvocationException {
    user.write("src/main/cpp/tally.hpp", "\nint f(;");
    maven("compile").assertFailure("tally.hpp:2:7");
  }

  @Test
  void aProjectWithJspecifyGetsItsAnnotations() throws MavenInvocationException {
    editPom(
        "</dependencies>",
        "<dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version></dependency></dependencies>");
    maven("compile").assertSuccess();
    user.run("javap", "-v", "target/classes/example/tally/Tally.class")
        .assertSays("org.jspecify.annotations.NonNull");
  }

  @Test
  void aMissingRuntimeIsNamed() throws MavenInvocationException {
    editPom("(?s)<dependency>.*?</dependency>", "");
    maven("compile").assertFailure("<artifactId>cxxtract-runtime</artifactId>");
  }

  @Test
  void aToolThatCannotStartSaysWhy() throws MavenInvocationException {
    user.write("new", "#!/bin/sh\necho version GLIBC_9 not found >&2\nexit 1\n")
        .run("chmod", "+x", "new");
    maven("compile", "-Dcxxtract.executable=./new").assertFailure("does not start", "GLIBC_9");
  }

  @Test
  void aToolOfAnotherVersionIsRefused() throws MavenInvocationException {
    user.write("old", "#!/bin/sh\necho cxxtract 0.0.1\n").run("chmod", "+x", "old");
    maven("compile", "-Dcxxtract.executable=./old").assertFailure("0.0.1", "same version");
  }
}
