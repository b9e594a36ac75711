#include "cli/host/installation.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>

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

}  // namespace cxxtract
