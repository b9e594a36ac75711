// The code in stubgen/support, which is the same in every stub library of a target.
#pragma once

#include <filesystem>
#include <vector>

#include "stubgen/platform/link_options.h"

namespace cxxtract {

/// Writes its object files to the work folder. Throws UserError if it does not compile.
std::vector<std::filesystem::path> supportObjects(const LinkOptions& options);

}  // namespace cxxtract
