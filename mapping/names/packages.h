// The binding's own package.
#pragma once

#include <string>

namespace cxxtract {

/// The package for a header when the user names none.
std::string defaultPackage(const std::string& header);

bool isValidPackage(const std::string& name);

}  // namespace cxxtract
