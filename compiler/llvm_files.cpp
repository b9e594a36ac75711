#include "compiler/llvm_files.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>
#include <optional>

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

/// `./dev dist` lays it out as LLVM's own prefix.
std::optional<fs::path> carriedPrefix() {
  const fs::path executable = llvm::sys::fs::getMainExecutable("cxxtract", nullptr);
  const fs::path prefix = executable.parent_path().parent_path() / "lib" / "cxxtract";
  return fs::is_directory(prefix) ? std::optional(prefix) : std::nullopt;
}

}  // namespace

std::string llvmProgram(const std::string& name) {
  const std::optional<fs::path> prefix = carriedPrefix();
  return (prefix ? *prefix / "bin" : CXXTRACT_LLVM_BIN) / name;
}

std::string clangResourceFolder() {
  const std::optional<fs::path> prefix = carriedPrefix();
  return prefix ? *prefix / "lib" / "clang" / std::to_string(LLVM_VERSION_MAJOR)
                : CXXTRACT_CLANG_RESOURCES;
}

}  // namespace cxxtract
