package harness;

import java.nio.file.Path;

/** Where things are in the checkout under test. */
public final class Project {
  public static final Path ROOT = Path.of(System.getProperty("cxxtract.root"));
  public static final Path TOOL = ROOT.resolve("build/bin/cxxtract");
  public static final Path RUNTIME_JAR = ROOT.resolve("build/share/cxxtract/cxxtract-runtime.jar");

  /** The folder that has a folder for each fixture, with its binding for the target under test. */
  public static final Path FIXTURES =
      ROOT.resolve(
          Target.TESTED.isEmulated()
              ? "build/cross/" + Target.TESTED + "/fixtures"
              : "build/fixtures");

  private Project() {}

  /** The folder that a fixture was bound into. */
  public static Path outputOf(String fixture) {
    return FIXTURES.resolve(fixture).resolve("out");
  }
}
