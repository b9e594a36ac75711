// The virtual methods that a class derived from another can override.
#pragma once

#include <vector>

#include "model/api.h"

namespace cxxtract {

struct Virtual {
  const Function* overrider = nullptr;  // the final one
  /// Those that an override would replace: the overrider, and all that it overrides.
  std::vector<const Function*> replaced;
  bool isPure = false;
  /// Whether there is exactly one implementation to fall back on, in a base that can be reached.
  bool hasFallback = false;
};

/// In the order of the headers, bases first. Final ones are left out.
std::vector<Virtual> virtualsOf(const Record& record);

}  // namespace cxxtract
