// Links a stub library. With libraries.h, this is all that the rest knows of ELF and Linux.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "stubgen/platform/libraries.h"

namespace cxxtract {

/// A linker script that keeps `symbols` and the `cxxtract_` functions, and exports nothing else.
std::string printExports(const std::set<std::string>& symbols);

/// What a compiler driver needs, after the objects, to link against the libraries.
std::vector<std::string> linkArguments(const LinkOptions& options,
                                       const std::vector<Library>& libraries);

/// Throws UserError if the user's libraries or sources cannot be part of a shared library.
void linkLibrary(const LinkOptions& options, const Libraries& libraries,
                 const std::vector<std::filesystem::path>& objects,
                 const std::set<std::string>& exports, const std::filesystem::path& output);

}  // namespace cxxtract
