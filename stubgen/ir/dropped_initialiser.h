// Code that the headers would run at load or at exit, but that cannot be linked.
#pragma once

#include <compare>
#include <string>

namespace cxxtract {

struct DroppedInitialiser {
  std::string file;
  unsigned line = 0;
  std::string name;  // of its variable, or else of the function
  bool isOfVariable = false;
  std::string missing;  // demangled

  auto operator<=>(const DroppedInitialiser&) const = default;
};

}  // namespace cxxtract
