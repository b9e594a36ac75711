// What a stub's IR says about a quicker way to call it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cxxtract {

/// A virtual method as its own class has it.
struct Overrider {
  std::string symbol;
  std::string vtable;
  std::int32_t addressPoint = 0;  // where in that an object points
  std::int32_t slot = 0;          // in bytes from there
};

/// The stub is critical if its callees are short. One that makes a virtual call has no others.
struct Prospect {
  std::vector<std::string> callees;
  std::optional<Overrider> overrider;  // that the first argument may have
  std::string bytecode;                // the stub with the overrider's body, if that is a leaf
};

using Prospects = std::map<std::string, Prospect>;  // by stub

}  // namespace cxxtract
