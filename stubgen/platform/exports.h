// What a stub library shows to the binder and to other libraries.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "stubgen/platform/binary.h"

namespace cxxtract {

struct Exports {
  std::set<std::string> kept;      // taken from an archive even if nothing uses them
  std::set<std::string> ifLinked;  // only those that the stub library has anyway
  std::set<std::string> lookedUp;  // by the binder: stubs, and symbols from any library
};

/// Of the `definitions` and those in the user's objects and archives, what a program would export:
/// all that its shared libraries mention, and everything if it may open plugins.
std::set<std::string> exportsForLibraries(const std::vector<const Library*>& libraries,
                                          std::set<std::string> definitions, bool opensLibraries);

}  // namespace cxxtract
