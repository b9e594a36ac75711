// Files as text, listed and hashed. A failure is a UserError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "stubgen/host/digest.h"
#include "stubgen/host/file_bytes.h"

namespace cxxtract {

namespace fs = std::filesystem;

/// As UTF-8 with no byte-order mark, whether it was saved so or as UTF-16.
std::string readText(const fs::path& path);

/// The files at any depth, relative to `folder` and sorted.
std::vector<std::string> listFiles(const fs::path& folder);

}  // namespace cxxtract
