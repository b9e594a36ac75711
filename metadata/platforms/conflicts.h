// What has one Java name on several platforms, but cannot be one Java declaration.
#pragma once

#include <string>
#include <vector>

#include "metadata/platforms/versions.h"

namespace cxxtract {

struct Conflict {
  JavaClassName owner;
  std::string signature;          // of a method; empty if it is the class itself
  std::vector<JavaType> results;  // of that method, on each platform that has it
};

/// Takes classes whose integers have been widened.
std::vector<Conflict> findConflicts(Platforms& platforms);

}  // namespace cxxtract
