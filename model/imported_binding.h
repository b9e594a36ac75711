// Another binding, whose types this one uses instead of declaring its own.
#pragma once

#include <string>
#include <vector>

#include "model/java.h"

namespace cxxtract {

struct ImportedBinding {
  std::string module;
  /// With their names, keywords, annotations and supertypes, and the name, result and parameter
  /// types of each instance method.
  std::vector<JavaClass> classes;
};

}  // namespace cxxtract
