// Proves that machine code ends at once: it has no loop, and calls, throws and waits for nothing.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <optional>

#include "reader/code/image.h"

namespace cxxtract::reader {

/// Where an instruction leads. One that leads nowhere returns.
struct Control {
  Address end = 0;
  bool runsOn = true;
  std::optional<Address> target;
  std::int64_t pushed = 0;  // in bytes, where the return address is on the stack
};

/// None for an instruction that short code cannot have.
using ControlOf = std::optional<Control> (*)(llvm::ArrayRef<std::uint8_t> bytes, Address address);

/// All the bytes that the function may run, from its first; empty unless it is short. The proof
/// rests on these alone, so it holds for the same bytes at any address.
llvm::ArrayRef<std::uint8_t> shortCodeAt(const Image& image, Address function, ControlOf controlOf);

}  // namespace cxxtract::reader
