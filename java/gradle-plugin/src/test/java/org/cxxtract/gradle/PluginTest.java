package org.cxxtract.gradle;

import static org.gradle.testkit.runner.TaskOutcome.FROM_CACHE;
import static org.gradle.testkit.runner.TaskOutcome.SUCCESS;
import static org.gradle.testkit.runner.TaskOutcome.UP_TO_DATE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  @TempDir Path folder;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
  }

  private GradleRunner gradle(String... arguments) throws IOException {
    Files.write(
        folder.resolve("gradle.properties"), Files.readAllBytes(Path.of("gradle.properties")));
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--configuration-cache", "--warning-mode=fail"));
    all.add("-Dmaven.repo.local=" + System.getProperty("maven.repo.local"));
    return GradleRunner.create()
        .withProjectDir(folder.toFile())
        .withTestKitDir(Path.of(System.getProperty("testkit.home")).toFile())
        .withArguments(all);
  }

  private void writeGroovyProject(String bindings) throws IOException {
    write(
        "settings.gradle",
        """
        pluginManagement.repositories.mavenLocal()
        buildCache.local.directory = file('cache')
        """);
    write(
        "build.gradle",
        """
        plugins {
          id 'application'
          id 'org.cxxtract' version '%s'
        }
        repositories.mavenLocal()
        application.mainClass = 'Main'
        cxxtract { bindings { %s } }
        """
            .formatted(System.getProperty("plugin.version"), bindings));
  }

  private static void assertSays(String fragment, BuildResult result) {
    assertTrue(result.getOutput().contains(fragment), result::getOutput);
  }

  private void copyExample(String example) throws IOException {
    Path source = Path.of("../../examples", example);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = source.relativize(file).toString();
        if (name.startsWith("src") || name.endsWith(".kts")) {
          write(name, Files.readString(file));
        }
      }
    }
  }

  @Test
  void kotlinEnforcesTheHeadersNullness() throws IOException {
    copyExample("kotlin");
    GradleRunner run = gradle("run", "-Pkotlin.compiler.execution.strategy=in-process");
    assertSays("apple: 3\npear: none", run.build());

    write(
        "src/main/kotlin/Main.kt",
        """
        fun main() {
          orchard.Orchard.create().plant(null)
          orchard.Orchard.create().find("").height()
        }
        """);
    BuildResult refused = run.buildAndFail();
    assertSays("Main.kt:2:", refused);
    assertSays("Main.kt:3:", refused);
  }

  @Test
  void theExamplePasses() throws IOException {
    copyExample("gradle");
    BuildResult result = gradle("build").build();
    assertEquals(SUCCESS, result.task(":test").getOutcome());
    assertFalse(result.getOutput().contains("restricted method"), result::getOutput);
  }

  @Test
  void eachBindingIsMadeAgainOnlyWhenItsInputsChange() throws IOException {
    writeGroovyProject(
        """
        own {}
        limits {
          headers = ['limits.hpp']
          includeDirs.from('vendor')
          imports.from(tasks.named('generateOwnBinding').flatMap { it.outputDirectory })
          defines.add(providers.provider { 'SCALE=10' })
        }
        """);
    write("src/main/cpp/own.hpp", "int one();");
    write("src/main/cpp/own.cpp", "int one() { return 1; }");
    write("vendor/limits.hpp", "#include \"base.hpp\"\ninline int most() { return BASE * SCALE; }");
    write("vendor/base.hpp", "#define BASE 1");
    write(
        "src/main/java/Main.java",
        "void main() { IO.println(\"sum \" + (own.Globals.one() + limits.Globals.most())); }");
    GradleRunner run = gradle("run", "--build-cache");
    assertSays("sum 11", run.build());

    write("vendor/unrelated.hpp", "");
    BuildResult unchanged = run.build();
    assertSays("Configuration cache entry reused", unchanged);
    assertEquals(UP_TO_DATE, unchanged.task(":scanLimitsBinding").getOutcome());
    assertEquals(UP_TO_DATE, unchanged.task(":generateLimitsBinding").getOutcome());

    write("vendor/base.hpp", "#include \"new.hpp\"");
    write("vendor/new.hpp", "#define BASE 2");
    BuildResult changed = run.build();
    assertSays("sum 21", changed);
    assertEquals(UP_TO_DATE, changed.task(":generateOwnBinding").getOutcome());

    write("vendor/new.hpp", "#define BASE 3");
    assertSays("sum 31", run.build());

    BuildResult cleaned = gradle("clean", "run", "--build-cache").build();
    assertEquals(FROM_CACHE, cleaned.task(":generateLimitsBinding").getOutcome());
    assertSays("sum 31", cleaned);

    Path names = folder.resolve("src/main/cxxtract/own.names");
    String locked = Files.readString(names);
    Files.delete(names);
    run.build();
    assertEquals(locked, Files.readString(names));
    Files.writeString(names, locked.replace("#one()", "#uno()"));
    assertSays("symbol:   method one()", run.buildAndFail());
  }

  @Test
  void eachTargetGetsAJar() throws IOException {
    writeGroovyProject("own { targets = ['linux-x86_64', 'linux-aarch64'] }");
    write("src/main/cpp/own.hpp", "inline int one() { return 1; }");
    gradle("jarPerTarget").build();
    try (Stream<Path> jars = Files.list(folder.resolve("build/libs-per-target"))) {
      assertEquals(
          List.of("aarch64.jar", "x86_64.jar"),
          jars.map(jar -> jar.toString().replaceFirst(".*-linux-", "")).sorted().toList());
    }
  }

  @Test
  void mistakesNameTheirCause() throws IOException {
    writeGroovyProject("own {}");
    write("src/main/cpp/own.hpp", "\nint f(;");
    assertSays("own.hpp:2:7", gradle("classes").buildAndFail());
    assertSays(
        "Cannot find the program 'absent'",
        gradle("classes", "-Pcxxtract.executable=absent").buildAndFail());
  }
}
