package dlls;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import harness.Result;
import harness.Target;
import harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a binding loads and ends on Windows. A count prints the edition, and two counters. */
class DllsTest {
  private static Workspace user;

  @BeforeAll
  static void bind(@TempDir Path parent) {
    Path folder = parent.resolve("mon café");
    user = new Workspace(parent, Target.WINDOWS_X86_64);
    user.run("cp", "-rT", Project.ROOT.resolve("tests/suites/dlls/sources").toString(), "mon café")
        .assertSuccess();
    user = new Workspace(folder, Target.WINDOWS_X86_64);
    user.run("mkdir", "1", "2", "3", "4", "lib", "temp").assertSuccess();
    for (int edition = 1; edition <= 4; edition++) {
      library("edition.cpp -DEDITION=%d -o %<d/edition.dll".formatted(edition));
    }
    library("front.cpp 1/edition.dll -o lib/front.dll");
    library("-xc universal.c -nostdlib -Wl,-e,0 -lucrt -o lib/universal.dll");
    bind("-L1 --bundle -o first");
    bind("-L2 --bundle -o second");
    bind("-L2 -o installed");
    user.compile("Main.java", user.read("main.txt"), "-cp", user.jarsIn("first"));
  }

  private static void library(String words) {
    user.gxx(("-shared " + words).split(" ", -1)).assertSuccess();
  }

  private static void bind(String words) {
    String common = "parts.hpp --config rules.toml -Llib -lfront -ledition -luniversal ";
    user.cxxtract((common + words).split(" ", -1)).assertSuccess();
  }

  /** A word is a step, a flag of the JVM's, or {@code PATH=FOLDER}. */
  private static Result run(String words) {
    var workspace = new Workspace(user.path(""), Target.WINDOWS_X86_64);
    List<String> command = new ArrayList<>(List.of("-Djava.io.tmpdir=temp", "-cp", ".", "Main"));
    for (String word : words.split(" ", -1)) {
      if (word.startsWith("PATH=")) {
        workspace.setenv("WINEPATH", "Z:" + user.path(word.substring("PATH=".length())));
      } else {
        command.add(word.startsWith("-") ? 1 : command.size(), word);
      }
    }
    return workspace.java(command);
  }

  private static List<String> filesIn(String folder) {
    return List.of(user.path(folder).toFile().list());
  }

  @Test
  void eachEditionLoadsOnceAndEachClassLoaderHasItsOwnStubs() {
    run("interrupt first/count first/count second/count second/count first/count")
        .assertPrints("1 1 1", "1 2 1", "2 1 1", "2 2 1", "1 3 1");
  }

  @Test
  void twoJvmsLoadAtOnceAndTheNextRemovesTheirFiles() {
    user.write("shared/other.txt", "");
    String start = "-Djava.io.tmpdir=shared ";
    var other =
        CompletableFuture.supplyAsync(
            () -> run(start + "meet/a/b first/count meet/c/d first/count meet/e/f"));
    run(start + "meet/b/a first/count meet/d/c first/count meet/f/e")
        .assertPrints("1 1 1", "1 2 1");
    other.join().assertPrints("1 1 1", "1 2 1");
    assertEquals(5, filesIn("shared").size());

    // One was killed as it wrote.
    user.write("shared/cxxtract-dlls-1/parts_stubs.dll", "MZ")
        .write("shared/cxxtract-dlls-1.held", "");
    run(start + "first/count").assertPrints("1 1 1");
    assertEquals(2, filesIn("shared").size(), () -> filesIn("shared").toString());
    assertTrue(Files.exists(user.path("shared/other.txt")));
  }

  @Test
  void theTemporaryFolderMayHaveAnyLetters() {
    user.write("δοκιμή é/other.txt", "");
    run("greek first/count").assertPrints("1 1 1");
    assertEquals(2, filesIn("δοκιμή é").size());
  }

  @Test
  void aTemporaryFolderThatIsMissingIsNamed() {
    run("-Djava.io.tmpdir=absent first/count").assertFailure("absent", "-Djava.io.tmpdir");
  }

  @Test
  void theStubsCanBeInstalled() {
    user.run("mkdir", "unused").assertSuccess();
    run("-Dcxxtract.library.path=installed -Djava.io.tmpdir=unused installed/count")
        .assertPrints("2 1 1");
    assertEquals(List.of(), filesIn("unused"));
  }

  @Test
  void anInstalledCopyServesABundleOfTheSameEdition() {
    run("installed/count second/count first/count").assertPrints("2 1 1", "2 2 1", "1 1 1");
  }

  @Test
  void anInstalledLibraryIsNotReplacedByAnotherOfItsName() {
    run("first/count installed/count").assertFailure("the process already has another edition.dll");
  }

  @Test
  void aMissingLibraryIsNamedThoughTheCurrentFolderHasOne() {
    user.run("mv", "2/edition.dll", ".").assertSuccess();
    try {
      run("installed/count").assertFailure("edition.dll is not installed", "PATH");
    } finally {
      user.run("mv", "edition.dll", "2").assertSuccess();
    }
  }

  @Test
  void anUpgradeIsCheckedAsFarAsItCanBe() {
    Result compatible = run("PATH=1 installed/count").assertPrints("1 1 1");
    compatible.assertSays("edition.dll is another build");
    run("PATH=3 installed/count").assertFailure("vtable for Account", "virtual method has moved");
    run("PATH=4 installed/count").assertFailure("edition.dll is not the version", "ownEdition");
  }

  @Test
  void aLibraryMayHaveAnotherCRuntime() {
    run("first/universal").assertPrints("13 0 hello");
  }

  @Test
  void threadsAndTheProcessEndThoughTheLoaderIsLocked() {
    run("first/end").assertPrints("farewell", "destroyed");
  }
}
