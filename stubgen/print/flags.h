// The compiler's command line for stubs.
#pragma once

#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

bool isStandardFlag(const std::string& flag);

/// As `-x` takes it.
const char* languageName(Language language);

/// What decides the meaning of pieces in `language`. GCC takes these flags too.
std::vector<std::string> dialectFlags(const Compilation& compilation, Language language);

/// How Clang is to generate the code of a stub library, apart from the level of optimisation.
std::vector<std::string> codeFlags(const Target& target, bool debug);

/// Whether the headers are C++98, for which those flags choose C++11.
bool isRaised(const Compilation& compilation);

}  // namespace cxxtract
