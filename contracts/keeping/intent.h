// What a function's name says that it does with its arguments.
#pragma once

#include <cstdint>

#include "model/call.h"

namespace cxxtract {

enum class Intent : std::uint8_t {
  Other,
  Sets,   // `set`, `reset`: the new value replaces the old
  Binds,  // `bind`, `install`, `use`: either of the others
  Adds,
  Opens,  // `begin`, `open`: what it is given may be needed until a matching call
  Drops,  // `remove`, `destroy`, and `find` too: nothing is stored
};

Intent intentOf(const Signature& signature);

}  // namespace cxxtract
