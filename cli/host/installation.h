// Where the tool's own files are, in the build tree as when installed.
#pragma once

#include "cli/host/files.h"

namespace cxxtract {

struct Installation {
  fs::path executable;
  fs::path runtimeJar;
  fs::path supportFolder;
};

/// Throws UserError if a part is missing.
Installation findInstallation();

}  // namespace cxxtract
