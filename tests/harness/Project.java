package harness;

import java.nio.file.Path;

/** Where things are in the checkout under test. */
public final class Project {
  public static final Path ROOT = Path.of(System.getProperty("cxxtract.root"));
  public static final Path TOOL = ROOT.resolve("build/bin/cxxtract");
  public static final Path RUNTIME_JAR = ROOT.resolve("build/share/cxxtract/cxxtract-runtime.jar");

  private Project() {}

  /** The folder that a fixture was bound into. */
  public static Path outputOf(String fixture) {
    return ROOT.resolve("build/fixtures").resolve(fixture).resolve("out");
  }
}
