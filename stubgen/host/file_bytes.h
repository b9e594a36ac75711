// Reading and writing whole files. A failure is a UserError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cxxtract {

std::string readFile(const std::filesystem::path& path);

/// Creates the folders too.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace cxxtract
