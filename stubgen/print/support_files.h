// Which of the support code a target gets, and how it is compiled.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "stubgen/platform/link_options.h"

namespace cxxtract {

/// The headers and sources but for those of other systems: sorted, and relative to their folder.
std::vector<std::filesystem::path> supportFiles(const LinkOptions& options);

/// What its sources need of any compiler.
std::vector<std::string> supportFlags(const Target& target);

}  // namespace cxxtract
