// What the user's libraries show of how they were compiled, and of whether they are the right ones.
#pragma once

#include <set>
#include <vector>

#include "model/basics.h"
#include "stubgen/platform/binary.h"

namespace cxxtract {

/// Those of the C++ among them, or of all if none shows that it is C++. One that does not say
/// counts as an older GCC's.
std::set<Compiler> compilersOf(const std::vector<const Binary*>& binaries);

/// What makes the headers mean what they meant to the compiler of all of them.
std::vector<std::string> abiFlagsOf(const std::vector<const Binary*>& binaries);

bool hasMicrosoftCxx(const Binary* binary);

/// Whether one of the object files needs a symbol that one of `binaries` defines.
bool needsAnyOf(const std::vector<std::filesystem::path>& objects,
                const std::vector<const Binary*>& binaries);

}  // namespace cxxtract
