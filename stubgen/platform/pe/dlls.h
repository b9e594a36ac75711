// Which DLLs a binding needs, and in what order.
#pragma once

#include <string>
#include <vector>

#include "stubgen/platform/binary.h"

namespace cxxtract {

struct NeededDll {
  std::string name;
  const Library* library;  // null if it is not on this machine
  const Binary* neededBy;
};

/// Whether it comes with the compiler, as libstdc++ does.
bool isCompilerRuntime(const std::string& dll);

const Library* findDll(const std::vector<Library>& libraries, const std::string& name);

/// Those of the user's libraries and of `stubs`, which may be null. Each comes after all that it
/// needs, unless they need each other.
std::vector<NeededDll> dllsInLoadOrder(const std::vector<Library>& libraries, const Binary* stubs);

}  // namespace cxxtract
