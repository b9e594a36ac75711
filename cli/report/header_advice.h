// What to tell a user whose library has headers that were not counted as its own.
#pragma once

#include <string>

#include "model/api.h"

namespace cxxtract {

/// Empty unless the API uses opaque classes that are defined in the library's own namespace.
std::string adviseOnHeaders(const Api& api);

}  // namespace cxxtract
