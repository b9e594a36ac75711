// The compiler's command line, which the parse and the stubs share so that they see the same
// macros.
#pragma once

#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

/// What decides the meaning of code in `language`. GCC takes these flags too.
std::vector<std::string> dialectFlags(const Compilation& compilation, Language language);

/// How Clang is to generate the code of a stub library, apart from the level of optimisation.
std::vector<std::string> codeFlags(const Target& target, bool debug);

/// All of those, with the target and the level of optimisation.
std::vector<std::string> clangFlags(const Compilation& compilation, Language language, bool debug);

/// Makes code see the macros of the level that the user's flags choose, or else of -O2, whatever
/// the true level is. `isOptimised` says whether that is -O2 or -O0.
std::vector<std::string> optimisationMacros(const std::vector<std::string>& flags,
                                            bool isOptimised);

/// Whether the headers are C++98, for which these flags choose C++11.
bool isRaised(const Compilation& compilation);

}  // namespace cxxtract
