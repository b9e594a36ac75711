// Asks the program pkg-config about a package.
#pragma once

#include <string>
#include <vector>

#include "cli/host/files.h"
#include "model/target.h"

namespace cxxtract {

struct PackageFlags {
  std::vector<std::string> compiling;
  std::vector<std::string> linking;
  std::vector<std::string> filesRead;  // its .pc file, and those of all that it requires
};

/// Throws UserError if the program or the package is not installed.
PackageFlags askPkgConfig(const std::string& package, const Target& target,
                          const fs::path& workFolder);

}  // namespace cxxtract
