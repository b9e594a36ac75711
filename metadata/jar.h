// Writes JARs whose bytes depend on their contents alone.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace cxxtract {

/// From an entry's name to its bytes.
using JarEntries = std::map<std::string, std::string>;

/// Adds the manifest and the folders. Throws UserError if the file cannot be written.
void writeJar(const std::filesystem::path& path, const JarEntries& entries);

}  // namespace cxxtract
