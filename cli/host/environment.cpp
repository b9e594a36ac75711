#include "cli/host/environment.h"

#include <llvm/Support/Program.h>

#include <cstdlib>

namespace cxxtract {

std::optional<fs::path> findOnPath(const std::string& program) {
  const auto path = llvm::sys::findProgramByName(program);
  return path ? std::optional<fs::path>(*path) : std::nullopt;
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace cxxtract
