package org.cxxtract.gradle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.cxxtract.plugin.Arguments;
import org.gradle.api.Named;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** One run of the command. */
public abstract class Binding implements Named {
  private final String name;

  @Inject
  public Binding(String name) {
    this.name = name;
  }

  @Override
  public String getName() {
    return name;
  }

  /** Paths, or names on the include path. By default, the headers in the source directory. */
  public abstract ListProperty<String> getHeaders();

  /** The project's own C and C++ code. By default, src/main/cpp. */
  public abstract DirectoryProperty getSourceDirectory();

  /** Sources to compile with the stubs. For the project's own headers, all in that directory. */
  public abstract ConfigurableFileCollection getSources();

  public abstract ConfigurableFileCollection getIncludeDirs();

  /** Macros, as NAME or NAME=VALUE. */
  public abstract ListProperty<String> getDefines();

  /** Either c or c++. */
  public abstract Property<String> getLanguage();

  /** The language standard, such as c++17. */
  public abstract Property<String> getStd();

  /** Flags for the compiler. */
  public abstract ListProperty<String> getFlags();

  /** Libraries to link, by name or path. */
  public abstract ListProperty<String> getLibraries();

  public abstract ConfigurableFileCollection getLibraryDirs();

  /** Packages whose flags and libraries pkg-config gives. */
  public abstract ListProperty<String> getPkgConfig();

  public abstract ListProperty<String> getLinkFlags();

  /** Bindings whose types this one uses: their JARs or output directories. */
  public abstract ConfigurableFileCollection getImports();

  /** The platforms to bind for, such as windows-x86_64. By default, this machine's. */
  public abstract ListProperty<String> getTargets();

  /** Options for one target, each as PLATFORM:KEY=VALUE. */
  public abstract ListProperty<String> getTargetOptions();

  /** Globs of the only qualified names to bind. */
  public abstract ListProperty<String> getIncludes();

  /** Globs of qualified names to leave out. */
  public abstract ListProperty<String> getExcludes();

  /** Globs of further headers that count as the library's own. */
  public abstract ListProperty<String> getOwnHeaders();

  /** Templates and macros to bind. */
  public abstract ListProperty<String> getInstantiate();

  /** Globs of qualified names that must not be skipped. */
  public abstract ListProperty<String> getRequire();

  /** The Java package. By default, the first header's stem. */
  public abstract Property<String> getTargetPackage();

  /** The name of the outputs. By default, the package's last part. */
  public abstract Property<String> getOutputName();

  /** The class of free functions and constants. By default, Globals. */
  public abstract Property<String> getHeaderClassName();

  /** The file that keeps each Java name's meaning. By default, src/main/cxxtract/NAME.names. */
  public abstract RegularFileProperty getNames();

  /** Whether to keep that file. By default, true. */
  public abstract Property<Boolean> getKeepNames();

  /** Whether to ship the linked libraries in the JAR. */
  public abstract Property<Boolean> getBundle();

  /** Whether to build unoptimised stubs with full debug information. */
  public abstract Property<Boolean> getDebug();

  /** A TOML file of options and rules. */
  public abstract RegularFileProperty getConfig();

  /** Further words for the command line, such as an argument file. */
  public abstract ListProperty<String> getArguments();

  /** Null if the binding keeps none. */
  Path namesFile() {
    return getKeepNames().getOrElse(true) ? getNames().get().getAsFile().toPath() : null;
  }

  List<String> commandLine(Path project) throws IOException {
    Path ownFolder = getSourceDirectory().get().getAsFile().toPath();
    boolean hasOtherInput = getConfig().isPresent() || !getArguments().get().isEmpty();
    return new Arguments()
        .code(project, ownFolder, getHeaders().get(), getSources().getFiles(), hasOtherInput)
        .each("--include-dir", getIncludeDirs().getFiles())
        .each("--define-macro", getDefines().get())
        .value("--language", getLanguage().getOrNull())
        .value("--std", getStd().getOrNull())
        .each("--flag", getFlags().get())
        .each("--library", getLibraries().get())
        .each("--library-dir", getLibraryDirs().getFiles())
        .each("--pkg-config", getPkgConfig().get())
        .each("--link-flag", getLinkFlags().get())
        .each("--import", getImports().getFiles())
        .each("--target", getTargets().get())
        .each("--for", getTargetOptions().get())
        .each("--include", getIncludes().get())
        .each("--exclude", getExcludes().get())
        .each("--headers", getOwnHeaders().get())
        .each("--instantiate", getInstantiate().get())
        .each("--require", getRequire().get())
        .value("--target-package", getTargetPackage().getOrNull())
        .value("--name", getOutputName().getOrNull())
        .value("--header-class-name", getHeaderClassName().getOrNull())
        .value("--names", namesFile())
        .flag("--bundle", getBundle().getOrElse(false))
        .flag("--debug", getDebug().getOrElse(false))
        .value("--config", getConfig().getAsFile().getOrNull())
        .toList(getArguments().get());
  }
}
