// Reads JARs, and writes ones whose bytes depend on their contents alone.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace cxxtract {

/// From an entry's name to its bytes.
using JarEntries = std::map<std::string, std::string>;

/// Adds the manifest and the folders. Throws UserError if the file cannot be written.
void writeJar(const std::filesystem::path& path, const JarEntries& entries);

/// The entries whose names match. Throws UserError if the file cannot be read as a JAR.
JarEntries readJar(const std::filesystem::path& path, std::string_view glob);

}  // namespace cxxtract
