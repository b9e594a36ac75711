#include "cli/options/compiler_flags.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <spdlog/spdlog.h>

#include <utility>

#include "cli/host/argument_files.h"
#include "cli/host/environment.h"
#include "stubgen/host/process.h"

namespace cxxtract {
namespace {

std::vector<std::string> askPkgConfig(const std::string& question, const std::string& package,
                                      const fs::path& workFolder) {
  const std::optional<fs::path> program = findOnPath("pkg-config");
  if (!program) {
    throw UserError("--pkg-config needs the program pkg-config. Install it, or use -I, -L and -l.");
  }
  const ProcessResult result =
      runProcess({*program, question, "--", package}, workFolder / "pkg-config");
  if (!result.succeeded) {
    throw UserError(fmt::format(
        "pkg-config cannot describe '{}'. Install its development package, or add the folder of "
        "its .pc file to PKG_CONFIG_PATH.\n{}",
        package, llvm::StringRef(result.errors + result.failure).trim().str()));
  }
  return splitWords(result.output, "pkg-config");
}

/// Goes through flags whose value may be attached or the next word.
class FlagReader {
 public:
  explicit FlagReader(std::vector<std::string> flags) : flags_(std::move(flags)) {}

  [[nodiscard]] bool atEnd() const { return next_ == flags_.size(); }

  std::string take() { return flags_[next_++]; }

  std::optional<std::string> takeValueOf(const std::string& flag) {
    if (!flags_[next_].starts_with(flag)) {
      return std::nullopt;
    }
    const std::string attached = take().substr(flag.size());
    if (attached.empty() && atEnd()) {
      throw UserError(fmt::format("the flag {} needs a value.", flag));
    }
    return attached.empty() ? take() : attached;
  }

 private:
  std::vector<std::string> flags_;
  size_t next_ = 0;
};

/// Returns the flags that no option stands for.
std::vector<std::string> takeOptions(std::vector<std::string> flags, Options& options) {
  Options found;
  std::vector<std::string> rest;
  for (FlagReader reader(std::move(flags)); !reader.atEnd();) {
    if (auto folder = reader.takeValueOf("-I")) {
      options.includeFolders.push_back(*folder);
    } else if (auto libraries = reader.takeValueOf("-L")) {
      options.libraryFolders.push_back(*libraries);
    } else if (auto library = reader.takeValueOf("-l")) {
      options.libraries.push_back(*library);
    } else if (auto standard = reader.takeValueOf("-std=")) {
      found.standard = *standard;
    } else if (auto language = reader.takeValueOf("-x")) {
      found.language = language->starts_with("c++") ? "c++" : "c";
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

}  // namespace

void resolveCompilerFlags(Options& options, const fs::path& workFolder) {
  for (const std::string& package : options.packages) {
    for (std::string& flag : askPkgConfig("--cflags", package, workFolder)) {
      options.flags.push_back(std::move(flag));
    }
    for (std::string& flag : askPkgConfig("--libs", package, workFolder)) {
      options.linkFlags.push_back(std::move(flag));
    }
  }
  const std::vector<std::string> rest = takeOptions(std::exchange(options.flags, {}), options);
  options.linkFlags = takeOptions(options.linkFlags, options);
  makeAbsolute(options.includeFolders, "-I");
  makeAbsolute(options.libraryFolders, "-L");
  for (const std::string& folder : options.includeFolders) {
    options.flags.push_back("-I" + folder);
  }
  options.flags.insert(options.flags.end(), rest.begin(), rest.end());
  for (const std::string& define : options.defines) {
    options.flags.push_back("-D" + define);
  }
}

}  // namespace cxxtract
