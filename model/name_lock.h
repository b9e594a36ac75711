// Which C++ declaration each Java name stands for.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cxxtract {

struct Meaning {
  std::string cpp;         // `ns::Log`, `ns::Log::put(unsigned int)`, `namespace ns::detail`
  bool isRemoved = false;  // Java has lost the name, and nothing else may take it

  bool operator==(const Meaning&) const = default;
};

/// By Java name: `p.Log` for a package or type, `p.Log#MAX` for a field, `p.Log#put(long)` for a
/// method.
using NameLock = std::map<std::string, Meaning>;

/// Java that uses this name now reaches another declaration.
struct NameChange {
  std::string java;
  std::string was;
  std::string now;
};

struct PlannedNames {
  NameLock all;
  std::vector<NameChange> changed;
  std::vector<std::string> removed;  // since the earlier names
};

}  // namespace cxxtract
