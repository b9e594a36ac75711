#include "cli/options/compiler_flags.h"

#include <llvm/ADT/STLExtras.h>
#include <spdlog/spdlog.h>

#include <array>
#include <utility>

#include "cli/host/toolchains.h"
#include "cli/options/flag_reader.h"
#include "cli/options/link_line.h"
#include "cli/options/pkg_config.h"

namespace cxxtract {
namespace {

/// Their value is a word of its own, which may look like any other flag.
constexpr auto kHaveValues = std::to_array<std::string_view>(
    {"-Xclang", "-Xpreprocessor", "-Xassembler", "-mllvm", "-U", "-include", "-imacros", "-isystem",
     "-iquote", "-idirafter", "-o"});

/// Puts each package's flags for the linker in its place, and returns those for the compiler.
std::vector<std::string> expandPackages(Options& options, const fs::path& workFolder) {
  std::vector<std::string> compiling;
  for (FlagReader reader(std::exchange(options.linkLine, {})); !reader.atEnd();) {
    if (const auto name = reader.takeValueOf(kPackageFlag)) {
      const PackageFlags package = askPkgConfig(*name, options.target, workFolder);
      append(compiling, package.compiling);
      append(options.linkLine, package.linking);
      append(options.filesRead, package.filesRead);
    } else {
      options.linkLine.push_back(reader.take());
    }
  }
  return compiling;
}

/// Returns the flags that no option stands for.
std::vector<std::string> takeOptions(std::vector<std::string> flags, Options& options) {
  Options found;
  std::vector<std::string> rest;
  for (FlagReader reader(std::move(flags)); !reader.atEnd();) {
    if (const std::string flag = reader.peek(); llvm::is_contained(kHaveValues, flag)) {
      append(rest, {flag, *reader.takeValueOf(flag)});
    } else if (auto folder = reader.takeValueOf("-I")) {
      options.includeFolders.push_back(*folder);
    } else if (auto macro = reader.takeValueOf("-D")) {
      append(rest,
             macro->empty() ? std::vector<std::string>{"-D", ""} : std::vector{"-D" + *macro});
    } else if (auto standard = reader.takeValueOf("-std=")) {
      found.standard = *standard;
    } else if (auto language = reader.takeValueOf("-x")) {
      found.language = language->starts_with("c++") ? "c++" : "c";
    } else if (flag == "-l" || flag == "-L" || flag == "-Xlinker") {
      append(options.linkLine, {flag, *reader.takeValueOf(flag)});
    } else if (flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,") ||
               isLibraryFile(flag)) {
      options.linkLine.push_back(reader.take());
    } else {
      rest.push_back(reader.take());
    }
  }
  addDefaults(options, found);
  return rest;
}

void makeAbsolute(std::vector<std::string>& folders, const char* option) {
  for (std::string& folder : folders) {
    if (!fs::is_directory(folder)) {
      spdlog::warn("{} {}: there is no such folder.", option, folder);
    }
    folder = fs::weakly_canonical(fs::current_path() / folder);
  }
}

/// /usr/include has this machine's C library too, which must not hide that of a cross target.
std::string includeFlag(const std::string& folder, const Target& target) {
  const bool isHosts = fs::path(folder) / "" == "/usr/include/";
  return (isHosts && isCross(target) ? "-idirafter" : "-I") + folder;
}

}  // namespace

void resolveCompilerFlags(Options& options, const fs::path& workFolder) {
  const std::vector<std::string> ofPackages = expandPackages(options, workFolder);
  // The user's word wins: the first folder that has a header, and the last of other flags.
  const std::vector<std::string> own = takeOptions(std::exchange(options.flags, {}), options);
  const std::vector<std::string> rest = takeOptions(ofPackages, options);
  readLinkLine(options);
  makeAbsolute(options.includeFolders, "-I");
  makeAbsolute(options.libraryFolders, "-L");
  for (const std::string& folder : options.includeFolders) {
    options.flags.push_back(includeFlag(folder, options.target));
  }
  append(options.flags, rest);
  append(options.flags, own);
}

}  // namespace cxxtract
