// --dump-includes.
#pragma once

#include <string>

#include "model/api.h"

namespace cxxtract {

/// An `--include-KIND NAME` line for each declaration outside a class, grouped by header.
std::string printIncludes(const Api& api);

}  // namespace cxxtract
