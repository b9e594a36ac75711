// Reads the flags of a link in order, as some of them govern the libraries that follow.
#pragma once

#include <string>

#include "cli/options/options.h"

namespace cxxtract {

/// Whether a word of a command is the file of a library or an object.
bool isLibraryFile(const std::string& word);

/// Sorts `linkLine` into `libraries`, `wholeArchives`, `libraryFolders` and `linkFlags`.
void readLinkLine(Options& options);

}  // namespace cxxtract
