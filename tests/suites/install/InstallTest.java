package install;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import harness.Project;
import harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallTest {
  @TempDir Path folder;

  private static void runExample(Workspace user, String tool) {
    user.run(user.path(tool).toString(), "@args").assertSuccess();
    assertExampleRuns(user);
  }

  private static void assertExampleRuns(Workspace user) {
    user.runMain(user.read("Main.java"), "-Dstdout.encoding=UTF-8")
        .assertPrints(user.read("expected.txt").lines().toArray(String[]::new));
  }

  @Test
  void thePackageWorksAndNamesItsDependencies() {
    Workspace user = Installed.inCopyOf("tinyxml2", folder);
    user.run(
            "cpack", "--config", Project.ROOT + "/build/CPackConfig.cmake", "-B", folder.toString())
        .assertSuccess();
    user.run("bash", "-c", "dpkg-deb -x cxxtract_*.deb root && dpkg-deb -f cxxtract_*.deb Depends")
        .assertSuccess()
        .assertSays("clang-22", "lld-22", "libclang-cpp22", "libzip");
    for (String file : List.of("man/man1/cxxtract.1", "bash-completion/completions/cxxtract")) {
      assertTrue(Files.exists(user.path("root/usr/share/" + file)), file);
    }
    runExample(user, "root/usr/bin/cxxtract");
  }

  @Test
  void theArchiveNeedsNeitherTheMachinesLlvmNorTheCheckout() {
    Workspace user = Installed.inCopyOf("tinyxml2", folder);
    user.run("unzip", "-q", Installed.ARCHIVE.toString(), "-d", "un packed é").assertSuccess();
    user.write(
        "hide",
        """
        for folder in /usr/lib/llvm-* /usr/lib/clang "$1"; do mount -t tmpfs none "$folder"; done
        for file in /usr/lib/*/lib{LLVM,clang-cpp,z3,zip,spdlog}*.so.*; do
          [[ ! -f $file ]] || mount --bind /dev/null "$file"
        done
        exec "un packed é/bin/cxxtract" @args --source nothing.cpp
        """);
    user.write("nothing.cpp", "#include <stddef.h>\n");
    user.run("unshare", "-rm", "bash", "-e", "hide", Project.ROOT.toString()).assertSuccess();
    assertExampleRuns(user);

    user.run("cat", "un packed é/share/doc/cxxtract/licenses/README")
        .assertSays("libllvm22", "lld-22", "libzip", "libcli11-dev");
    assertTrue(
        user.read("un packed é/share/doc/cxxtract/licenses/libllvm22.txt").contains("Apache"));
  }

  @Test
  void aCloneInstallsAndOutlivesItsSources() {
    assumeTrue(Files.exists(Project.ROOT.resolve(".git")), "this is not a git checkout");
    Workspace user = Installed.inCopyOf("tinyxml2", folder);
    user.run("git", "clone", "-q", "--depth=1", "file://" + Project.ROOT, "clone").assertSuccess();
    user.run("clone/dev", "install", "--tool-only", "prefix").assertSuccess();
    user.run("rm", "-rf", "clone").assertSuccess();
    runExample(user, "prefix/bin/cxxtract");
  }

  @Test
  void cmakeBindsATargetWithItsFlags() {
    Workspace user = Installed.inCopyOf("cmake", folder);
    user.run("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + Installed.PREFIX)
        .assertSuccess();
    user.run("cmake", "--build", "build").assertSuccess();
    List<String> program = List.of("-cp", "build/units-java/*", "Main.java");
    user.java(program).assertPrints("42.195");
    assertTrue(user.read("units.names").contains("units.Globals#"));

    assertFalse(user.run("cmake", "--build", "build").out().contains("Binding"));
    user.write("include/units/miles.hpp", "inline constexpr double kMile = 2;");
    user.run("cmake", "--build", "build").assertSuccess();
    user.java(program).assertPrints("52.438");
  }

  @Test
  void cmakeCompilesATargetsSourcesForAnotherPlatform() {
    Workspace user = Installed.inCopyOf("cmake", folder);
    String platforms = "PLATFORMS linux-x86_64 linux-aarch64 JAR_PER_PLATFORM HEADERS";
    user.write("CMakeLists.txt", user.read("CMakeLists.txt").replace("HEADERS", platforms));
    user.run("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + Installed.PREFIX)
        .assertSuccess();
    user.run("cmake", "--build", "build").assertSuccess();
    user.java(List.of("-cp", "build/units-java/*", "Main.java")).assertPrints("42.195");
    assertTrue(Files.exists(user.path("build/units-java/linux-aarch64/units.jar")));
    assertFalse(user.read("build/units-java/linux-aarch64/report.json").contains("missing-symbol"));
  }
}
