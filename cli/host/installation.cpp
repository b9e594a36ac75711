#include "cli/host/installation.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "model/basics.h"

namespace cxxtract {

Installation findInstallation() {
  const fs::path executable = llvm::sys::fs::getMainExecutable("cxxtract", nullptr);
  const fs::path data = executable.parent_path().parent_path() / "share" / "cxxtract";
  Installation installation{executable, data / "cxxtract-runtime.jar", data / "support"};
  for (const fs::path& part : {installation.runtimeJar, installation.supportFolder}) {
    if (!fs::exists(part)) {
      throw UserError(fmt::format(
          "{} is missing. Install cxxtract again; to use it from elsewhere, link to it instead of "
          "copying it.",
          part.string()));
    }
  }
  return installation;
}

std::optional<fs::path> cacheFolder() {
  llvm::SmallString<128> folder;
  if (!llvm::sys::path::cache_directory(folder)) {
    return std::nullopt;
  }
  return fs::path(folder.c_str()) / "cxxtract";
}

}  // namespace cxxtract
