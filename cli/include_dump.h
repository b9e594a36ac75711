// --dump-includes.
#pragma once

#include "cli/files.h"
#include "model/api.h"

namespace cxxtract {

/// Writes an `--include-KIND NAME` line for each declaration outside a class, grouped by header.
/// Throws UserError rather than overwrite a file that is not such a list.
void writeIncludes(const fs::path& file, const Api& api);

}  // namespace cxxtract
