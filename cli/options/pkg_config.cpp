#include "cli/options/pkg_config.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <set>

#include "cli/host/environment.h"
#include "model/basics.h"
#include "stubgen/host/process.h"

namespace cxxtract {
namespace {

std::string ask(const std::vector<std::string>& questions, const std::string& package,
                const fs::path& workFolder) {
  const std::optional<fs::path> program = findOnPath("pkg-config");
  if (!program) {
    throw UserError("--pkg-config needs the program pkg-config. Install it, or use -I, -L and -l.");
  }
  std::vector<std::string> command{*program};
  append(command, questions);
  append(command, {"--", package});
  const ProcessResult result = runProcess(command, workFolder / "pkg-config");
  if (!result.succeeded) {
    throw UserError(fmt::format(
        "pkg-config cannot describe '{}'. Install its development package, or add the folder of "
        "its .pc file to PKG_CONFIG_PATH.\n{}",
        package, llvm::StringRef(result.errors + result.failure).trim().str()));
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

std::vector<fs::path> possibleFiles(const std::string& name, const fs::path& workFolder) {
  if (name.ends_with(".pc")) {
    return {name};
  }
  // A space in the folder's name comes back with an escape, but other characters without one.
  std::string folder = ask({"--variable=pcfiledir"}, name, workFolder);
  folder = llvm::join(llvm::split(llvm::StringRef(folder).rtrim('\n'), "\\ "), " ");
  return {fs::path(folder) / (name + ".pc"), fs::path(folder) / (name + "-uninstalled.pc")};
}

std::vector<std::string> filesOf(const std::string& package, const fs::path& workFolder) {
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (std::vector<std::string> pending = packagesIn(package); !pending.empty();) {
    const std::string name = pending.back();
    pending.pop_back();
    if (!seen.insert(name).second) {
      continue;
    }
    for (const fs::path& file : possibleFiles(name, workFolder)) {
      if (fs::is_regular_file(file)) {
        files.push_back(fs::absolute(file).lexically_normal());
      }
    }
    append(pending,
           packagesIn(ask({"--print-requires", "--print-requires-private"}, name, workFolder)));
  }
  return files;
}

}  // namespace

PackageFlags askPkgConfig(const std::string& package, const fs::path& workFolder) {
  return {.compiling = wordsOf(ask({"--cflags"}, package, workFolder)),
          .linking = wordsOf(ask({"--libs"}, package, workFolder)),
          .filesRead = filesOf(package, workFolder)};
}

}  // namespace cxxtract
