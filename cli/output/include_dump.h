// --dump-includes.
#pragma once

#include "cli/host/files.h"
#include "model/api.h"

namespace cxxtract {

/// An `--include-KIND NAME` line for each declaration outside a class, grouped by header.
std::string printIncludes(const Api& api);

bool isUneditedDump(std::string_view text);

}  // namespace cxxtract
