package loading;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The installed library is replaced under a binding. */
class UpgradeTest {
  private static final String VALUES = "500 900 7000";

  @TempDir static Path folder;
  private static Scene scene;

  @BeforeAll
  static void bind() {
    scene = new Scene("upgrade", folder);
    build(".", "-Wl,--version-script=bank.map,--build-id=none");
    scene.bind("bank.hpp -L. -lbank");
    scene.compile("out/bank.jar");
  }

  /** Returns the setting that makes a program find it. */
  private static String build(String place, String flags) {
    scene.user.run("mkdir", "-p", place).assertSuccess();
    scene.library("bank.cpp -std=c++20 -lstdc++ -o " + place + "/libbank.so " + flags);
    return "LD_LIBRARY_PATH=" + place;
  }

  private static void assertRefused(String macro, String reason) {
    scene
        .run(build(macro, "-Wl,--version-script=bank.map -D" + macro))
        .assertFailure("UnsatisfiedLinkError", macro + "/libbank.so", reason, "bind again");
  }

  @Test
  void theSameBuildLoadsInSilence() {
    assertEquals("", scene.run("-Dcxxtract.upgrades=refuse").assertPrints(VALUES).err());
  }

  @Test
  void aCompatibleUpgradeLoadsAndItsContractsAreQuestioned() {
    String upgrade = build("compatible", "-O2 -DCOMPATIBLE -Wl,--version-script=bank.map");
    scene.run(upgrade).assertPrints(VALUES).assertSays("WARNING", "libbank.so is another build");
    assertEquals("", scene.run(upgrade, "-Dcxxtract.upgrades=accept").assertPrints(VALUES).err());
    scene.run(upgrade, "-Dcxxtract.upgrades=refuse").assertFailure("is another build");
  }

  @Test
  void aNewVirtualMethodIsRefused() {
    assertRefused("NEW_METHOD", "vtable for Account has 56 bytes instead of 48");
  }

  @Test
  void swappedVirtualMethodsAreRefused() {
    assertRefused("SWAPPED", "a virtual method has moved");
  }

  @Test
  void aVariableWithANewFieldIsRefused() {
    assertRefused("NEW_FIELD", "limits has 16 bytes instead of 8");
  }

  @Test
  void aDroppedSymbolVersionIsRefused() {
    scene
        .run(build("dropped", "-Wl,--version-script=dropped.map"))
        .assertFailure("to_millis no longer has the version BANK_1");
  }
}
