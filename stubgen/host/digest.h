// Short names for contents.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cxxtract {

/// 32 hexadecimal digits.
std::string digest(std::string_view bytes);

/// Empty if there is no such file.
std::string digestOfFile(const std::filesystem::path& path);

}  // namespace cxxtract
