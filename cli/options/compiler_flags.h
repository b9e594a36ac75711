// Flags written for a compiler or a linker, sorted into the options that they stand for.
#pragma once

#include "cli/host/files.h"
#include "cli/options/options.h"

namespace cxxtract {

/// Adds what pkg-config says. Afterwards `flags` has every flag for the compiler but the language
/// and the standard, the link line is sorted out, and the folders of both search paths are
/// absolute.
void resolveCompilerFlags(Options& options, const fs::path& workFolder);

}  // namespace cxxtract
