package loading;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two editions of three libraries, which differ only in libedition. The other two need each other,
 * share a counter, and leave a function to libedition without naming it.
 */
class BundleTest {
  private static final String FIRST = "true edition 1 started 2 2";
  private static final String SECOND = "true edition 2 started 2 2";

  @TempDir static Path folder;
  private static Scene scene;

  @BeforeAll
  static void bind() {
    scene = new Scene("bundle", folder);
    scene.library("odd.cpp -o libodd.so");
    scene.library("even.cpp -Wl,-soname,libeven.so -lodd -o libeven.so");
    scene.library("odd.cpp -leven -o libodd.so");
    for (String edition : new String[] {"1", "2"}) {
      scene.user.run("mkdir", edition).assertSuccess();
      scene.library(
          "edition.cpp -DEDITION=%s -Wl,-soname,libedition.so -o %<s/libedition.so"
              .formatted(edition));
      scene.bind(
          "parts.hpp -L. -L%s -leven -lodd -ledition --bundle -o bundle%<s".formatted(edition));
    }
    scene.bind("parts.hpp -L. -L2 -leven -lodd -ledition -o installed2");
    scene.compile();
  }

  @Test
  void eachEditionLoadsOnceAndRunsItsOwnCode() {
    scene
        .run("bundle1", "bundle1", "bundle2", "bundle2", "bundle1")
        .assertPrints(FIRST, FIRST, SECOND, SECOND, FIRST);
  }

  @Test
  void anInstalledCopyServesABundleOfTheSameEdition() {
    scene.run("installed2", "bundle2", "bundle1").assertPrints(SECOND, SECOND, FIRST);
  }

  @Test
  void aNamesakeThatNoBindingLoadedCountsAsAnUpgrade() {
    scene.run("LD_PRELOAD=1/libedition.so", "installed2").assertPrints(FIRST);
  }

  @Test
  void anInstalledLibraryIsNotReplacedByAnotherOfItsName() {
    scene
        .run("bundle1", "installed2")
        .assertFailure(FIRST, "2/libedition.so, but the process already has another");
  }
}
