// Makes one class of those that have the same name on several platforms.
#pragma once

#include <vector>

#include "metadata/platforms/versions.h"

namespace cxxtract {

/// Takes classes whose integers have been widened, and that have no conflicts. A class gets the
/// members of all platforms, and code that differs asks where it runs. Its annotations are those of
/// the first platform, and each other that differs has its own in a nested interface.
std::vector<JavaClass> mergeClasses(Platforms platforms);

}  // namespace cxxtract
