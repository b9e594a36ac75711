package org.cxxtract.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.cxxtract.plugin.Arguments;

/** The options of the command, as parameters. */
public abstract class BindingMojo extends AbstractMojo {
  /** Paths, or names on the include path. By default, the headers in sourceDirectory. */
  @Parameter private List<String> headers = List.of();

  /** The project's own C and C++ code. */
  @Parameter(defaultValue = "${project.basedir}/src/main/cpp")
  private File sourceDirectory;

  /** Sources to compile with the stubs. For the project's own headers, those in sourceDirectory. */
  @Parameter private List<String> sources = List.of();

  /** Folders to add to the include path. */
  @Parameter private List<String> includeDirs = List.of();

  /** Macros, as NAME or NAME=VALUE. */
  @Parameter private List<String> defines = List.of();

  /** Either c or c++. */
  @Parameter private String language;

  /** The language standard, such as c++17. */
  @Parameter private String std;

  /** Flags for the compiler. */
  @Parameter private List<String> flags = List.of();

  /** Libraries to link, by name or path. */
  @Parameter private List<String> libraries = List.of();

  /** Folders in which to look for libraries. */
  @Parameter private List<String> libraryDirs = List.of();

  /** Packages whose flags and libraries pkg-config gives. */
  @Parameter private List<String> pkgConfig = List.of();

  /** Flags for the link. */
  @Parameter private List<String> linkFlags = List.of();

  /** Bindings whose types this one uses: their JARs or output folders. */
  @Parameter private List<String> imports = List.of();

  /** The platforms to bind for, such as windows-x86_64. By default, this machine's. */
  @Parameter(property = "cxxtract.targets")
  private List<String> targets = List.of();

  /** Options for one target, each as PLATFORM:KEY=VALUE. */
  @Parameter private List<String> targetOptions = List.of();

  /** Globs of the only qualified names to bind. */
  @Parameter private List<String> includes = List.of();

  /** Globs of qualified names to leave out. */
  @Parameter private List<String> excludes = List.of();

  /** Globs of further headers that count as the library's own. */
  @Parameter private List<String> ownHeaders = List.of();

  /** Templates and macros to bind. */
  @Parameter private List<String> instantiate = List.of();

  /** Globs of qualified names that must not be skipped. */
  @Parameter private List<String> require = List.of();

  /** The Java package. By default, the first header's stem. */
  @Parameter private String targetPackage;

  /** The name of the outputs. By default, the package's last part. */
  @Parameter private String outputName;

  /** The class of free functions and constants. By default, Globals. */
  @Parameter private String headerClassName;

  /** The file that keeps each Java name's meaning. By default, src/main/cxxtract/ID.names. */
  @Parameter(
      defaultValue = "${project.basedir}/src/main/cxxtract/${mojoExecution.executionId}.names")
  private File names;

  /** Whether to keep that file. */
  @Parameter(property = "cxxtract.keepNames", defaultValue = "true")
  private boolean keepNames;

  /** Whether to ship the linked libraries in the JAR. */
  @Parameter(property = "cxxtract.bundle")
  private boolean bundle;

  /** Whether to build unoptimised stubs with full debug information. */
  @Parameter(property = "cxxtract.debug")
  private boolean debug;

  /** A TOML file of options and rules. */
  @Parameter private File config;

  /** Further words for the command line, such as an argument file. */
  @Parameter private List<String> arguments = List.of();

  final List<String> commandLine(Path project, Path output) throws IOException {
    boolean hasOtherInput = config != null || !arguments.isEmpty();
    return new Arguments()
        .code(project, sourceDirectory.toPath(), headers, sources, hasOtherInput)
        .each("--include-dir", includeDirs)
        .each("--define-macro", defines)
        .value("--language", language)
        .value("--std", std)
        .each("--flag", flags)
        .each("--library", libraries)
        .each("--library-dir", libraryDirs)
        .each("--pkg-config", pkgConfig)
        .each("--link-flag", linkFlags)
        .each("--import", imports)
        .each("--target", targets)
        .each("--for", targetOptions)
        .each("--include", includes)
        .each("--exclude", excludes)
        .each("--headers", ownHeaders)
        .each("--instantiate", instantiate)
        .each("--require", require)
        .value("--target-package", targetPackage)
        .value("--name", outputName)
        .value("--header-class-name", headerClassName)
        .value("--names", keepNames ? names : null)
        .flag("--bundle", bundle)
        .flag("--debug", debug)
        .value("--config", config)
        .value("--output", output)
        .toList(arguments);
  }
}
