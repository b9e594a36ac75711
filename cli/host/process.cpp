#include "cli/host/process.h"

#include <llvm/Support/Program.h>

#include <array>
#include <cstdlib>

namespace cxxtract {

ProcessResult runProcess(const std::vector<std::string>& command, const fs::path& workFolder) {
  const std::string stem = workFolder / fs::path(command.front()).filename();
  const std::string output = stem + ".out";
  const std::string errors = stem + ".err";
  writeFile(output, "");
  writeFile(errors, "");
  const std::vector<llvm::StringRef> words(command.begin(), command.end());
  const std::array<std::optional<llvm::StringRef>, 3> redirects{"", output, errors};
  std::string failure;
  const int status =
      llvm::sys::ExecuteAndWait(command.front(), words, std::nullopt, redirects, 0, 0, &failure);
  return {status == 0, readFile(output), readFile(errors) + failure};
}

std::optional<fs::path> findOnPath(const std::string& program) {
  const auto path = llvm::sys::findProgramByName(program);
  return path ? std::optional<fs::path>(*path) : std::nullopt;
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace cxxtract
