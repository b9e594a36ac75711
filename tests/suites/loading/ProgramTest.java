package loading;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import harness.Target;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library finds in the JVM what it would find in a C++ program. */
class ProgramTest {
  @TempDir static Path folder;
  private static Scene scene;

  @BeforeAll
  static void bind() {
    scene = new Scene("program", folder);
    scene.library("allocator.c -Wl,-Bsymbolic -o libunused.so");
    scene.library("host.cpp -Wl,--no-as-needed,-rpath,$ORIGIN -lunused -lstdc++ -o libhost.so");
    scene.library("rival.c -Wl,--hash-style=sysv -o librival.so");
    scene.library("plugin.c -o plugin.so");
    scene.library("allocator.c -o allocator.so");
    scene.bind("host.hpp -L. -lhost -lunused --source own.c -o host");
    scene.bind("guest.hpp --import host -o guest");
    scene.bind("rival.h -L. -lrival -o rival");
    scene.compile("host/host.jar", "guest/guest.jar", "rival/rival.jar");
  }

  @Test
  void theLibrarysOwnCodeRuns() {
    for (String stubs : new String[] {"", "host"}) {
      scene
          .run("-Dcxxtract.library.path=" + stubs, "names", "inline", "source")
          .assertPrints("9.0 10.0 7 7", "true true", "42");
    }
  }

  @Test
  void anImportedBindingSharesItsStatics() {
    for (String stubs : new String[] {"", "host:guest"}) {
      scene
          .run("-Dcxxtract.library.path=" + stubs, "guest", "host", "guest")
          .assertPrints("11", "22", "33");
    }
  }

  @Test
  void aLinkedAllocatorDoesNotReplaceStrdup() {
    scene.run("copy").assertPrints("true");
  }

  @Test
  void aVariableThatTheCLibraryWritesIsShared() {
    scene.run("option").assertPrints("5");
  }

  @Test
  void aPluginSeesItsHostButAnotherBindingDoesNot() {
    scene.run("plugin", "rival").assertPrints("142", "5");
    scene.run("loadRival", "plugin", "rival").assertPrints("5", "142", "5");
  }

  @Test
  void errnoIsTheCallsOwn() {
    scene.run("overflow", "largest").assertPrints(Long.MAX_VALUE + " 34", Long.MAX_VALUE + " 0");
  }

  @Test
  void numbersAreReadInTheCLocale() {
    scene.user.run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE").assertSuccess();
    String locales = "LOCPATH=" + folder;
    scene.run(locales, "LC_ALL=de_DE", "decimal").assertPrints("0.5");
    scene.run(locales, "LC_ALL=de_DE", "decimal", "-Dcxxtract.locale=keep").assertPrints("0.0");
  }

  @Test
  void theLibraryHandlesItsFaultsAndTheJvmItsOwn() {
    scene
        .run("faults", "default", "crash")
        .assertFailure("true true true\ntrue\n", "Problematic frame:\n# C  [libhost.so+");
  }

  @Test
  void theJdksChainerOfSignalsCanBePreloaded() {
    assumeFalse(Target.TESTED.isEmulated(), "it preloads a library of this machine's JDK");
    String chainer = System.getProperty("java.home") + "/lib/libjsig.so";
    scene.run("LD_PRELOAD=" + chainer, "faults").assertPrints("true true true");
  }

  @Test
  void memoryComesFromAPreloadedAllocator() {
    scene.run("LD_PRELOAD=./allocator.so", "free").assertPrints("7");
  }
}
