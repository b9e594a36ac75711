package harness;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A platform that tests bind for, and how to build and run its programs. */
public enum Target {
  HOST("g++"),
  LINUX_AARCH64("aarch64-linux-gnu-g++"),
  WINDOWS_X86_64("x86_64-w64-mingw32-g++-posix");

  /** The one that {@code ./dev cross} is testing; otherwise this machine. */
  public static final Target TESTED = named(System.getenv().getOrDefault("TEST_TARGET", ""));

  /** Then this JVM can start Windows' programs, and no others. */
  private static final boolean IS_IN_WINE = File.separatorChar == '\\';

  private final String gxx;

  Target(String gxx) {
    this.gxx = gxx;
  }

  private static Target named(String name) {
    return name.isEmpty() ? HOST : valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  public boolean isEmulated() {
    return this != HOST;
  }

  public boolean isWindows() {
    return this == WINDOWS_X86_64;
  }

  public boolean isAArch64() {
    return this == LINUX_AARCH64;
  }

  /** The file of the shared library that {@code -l name} finds. */
  public String libraryFile(String name) {
    return isWindows() ? name + ".dll" : "lib" + name + ".so";
  }

  /** Takes a class path as this JVM would write it. */
  public String classPath(String paths) {
    return isWindows() ? paths.replace(File.pathSeparatorChar, ';') : paths;
  }

  String gxx() {
    return gxx;
  }

  String gcc() {
    return gxx.replace("g++", "gcc");
  }

  /** The command that starts its Java. */
  public List<String> java() {
    String own = Path.of(System.getProperty("java.home"), "bin/java").toString();
    if (IS_IN_WINE) {
      return List.of(own, "-XX:-PrintWarnings", "-Dstdout.encoding=UTF-8");
    }
    return isEmulated() ? emulating("java") : List.of(own);
  }

  List<String> command(Path program) {
    String file = program + (isWindows() ? ".exe" : "");
    return isEmulated() ? emulating(file) : List.of(file);
  }

  private List<String> emulating(String program) {
    return List.of(Project.ROOT.resolve("scripts/run-on").toString(), toString(), program);
  }

  /** As for {@code --target}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replaceFirst("_", "-");
  }
}
