// The TOML configuration file.
#pragma once

#include "cli/host/files.h"
#include "cli/options/options.h"

namespace cxxtract {

/// Throws UserError with the file and the line.
Options readConfig(const fs::path& file);

}  // namespace cxxtract
