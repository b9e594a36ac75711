// The variables of this process's environment.
#pragma once

#include <optional>
#include <string>

#include "cli/host/files.h"

namespace cxxtract {

std::optional<fs::path> findOnPath(const std::string& program);

/// Empty if it is not set.
std::string environmentVariable(const char* name);

}  // namespace cxxtract
