// What the code that the stubs link against defines, whatever the platform.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

namespace cxxtract {

enum class Provider : std::uint8_t {
  SharedLibrary,
  Object,   // always part of the stub library
  Archive,  // part of the stub library if something needs it
};

using SymbolTable = std::unordered_map<std::string, Provider>;

}  // namespace cxxtract
