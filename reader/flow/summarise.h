// Reduces what a function did to memory to what its callers can see.
#pragma once

#include "reader/flow/memory.h"

namespace cxxtract::reader {

Summary summarise(const Values& values, const Memory& memory, const std::array<Value, 2>& results);

}  // namespace cxxtract::reader
