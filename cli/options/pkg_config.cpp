#include "cli/options/pkg_config.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <set>

#include "cli/host/environment.h"
#include "cli/host/toolchains.h"
#include "model/basics.h"
#include "stubgen/host/process.h"

namespace cxxtract {
namespace {

struct PkgConfig {
  const Target& target;
  const fs::path& workFolder;
};

/// For a cross target, it must not see this machine's packages.
std::vector<std::string> commandFor(const Target& target) {
  const std::optional<fs::path> program = findOnPath("pkg-config");
  if (!program) {
    throw UserError("--pkg-config needs the program pkg-config. Install it, or use -I, -L and -l.");
  }
  if (!isCross(target) || !environmentVariable("PKG_CONFIG_LIBDIR").empty()) {
    return {*program};
  }
  return {"/usr/bin/env",
          fmt::format("PKG_CONFIG_LIBDIR={}", fmt::join(packageFolders(target), ":")),
          "PKG_CONFIG_SYSROOT_DIR=" + target.sysroot, *program};
}

std::string ask(const std::vector<std::string>& questions, const std::string& package,
                const PkgConfig& program) {
  std::vector<std::string> command = commandFor(program.target);
  append(command, questions);
  append(command, {"--", package});
  const ProcessResult result = runProcess(command, program.workFolder / "pkg-config");
  if (!result.succeeded) {
    throw UserError(
        fmt::format("pkg-config cannot describe '{}' for {}. Install its development package, or "
                    "add the folder of "
                    "its .pc file to PKG_CONFIG_PATH.\n{}",
                    package, program.target.name,
                    llvm::StringRef(result.errors + result.failure).trim().str()));
  }
  return result.output;
}

/// The answers are quoted for a shell.
std::vector<std::string> wordsOf(const std::string& answer) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(answer, saver, words);
  return {words.begin(), words.end()};
}

/// The names in a list such as `zlib >= 1.2, libpng`.
std::vector<std::string> packagesIn(llvm::StringRef list) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(list, words, " \t\r\n,");
  std::vector<std::string> names;
  for (size_t at = 0; at < words.size(); ++at) {
    if (words[at].find_first_not_of("<>=!") == llvm::StringRef::npos) {
      ++at;
    } else {
      names.push_back(words[at].str());
    }
  }
  return names;
}

std::vector<fs::path> possibleFiles(const std::string& name, const PkgConfig& program) {
  if (name.ends_with(".pc")) {
    return {name};
  }
  // A space in the folder's name comes back with an escape, but other characters without one.
  std::string folder = ask({"--variable=pcfiledir"}, name, program);
  folder = llvm::join(llvm::split(llvm::StringRef(folder).rtrim('\n'), "\\ "), " ");
  return {fs::path(folder) / (name + ".pc"), fs::path(folder) / (name + "-uninstalled.pc")};
}

std::vector<std::string> filesOf(const std::string& package, const PkgConfig& program) {
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (std::vector<std::string> pending = packagesIn(package); !pending.empty();) {
    const std::string name = pending.back();
    pending.pop_back();
    if (!seen.insert(name).second) {
      continue;
    }
    for (const fs::path& file : possibleFiles(name, program)) {
      if (fs::is_regular_file(file)) {
        files.push_back(fs::absolute(file).lexically_normal());
      }
    }
    append(pending,
           packagesIn(ask({"--print-requires", "--print-requires-private"}, name, program)));
  }
  return files;
}

}  // namespace

PackageFlags askPkgConfig(const std::string& package, const Target& target,
                          const fs::path& workFolder) {
  const PkgConfig program{target, workFolder};
  return {.compiling = wordsOf(ask({"--cflags"}, package, program)),
          .linking = wordsOf(ask({"--libs"}, package, program)),
          .filesRead = filesOf(package, program)};
}

}  // namespace cxxtract
