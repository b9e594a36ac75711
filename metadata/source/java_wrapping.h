// Breaks a long annotation or class header into lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cxxtract {

/// Breaks after commas and the first parenthesis, at the outermost level that is enough.
std::vector<std::string> wrapJava(std::string_view code, size_t width);

}  // namespace cxxtract
