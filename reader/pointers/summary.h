// All that a call of a function may do with pointers.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <set>

#include "reader/code/processor.h"
#include "reader/pointers/pointer.h"

namespace cxxtract::reader {

using RegisterSet = std::bitset<256>;

inline constexpr unsigned kConstantWords = 8;

/// Small numbers that a caller passes, such as flags, by word.
using ConstantArguments = std::array<std::optional<std::uint8_t>, kConstantWords>;

/// Each node was compared with something that the argument of that word leads to.
using Sought = std::set<std::pair<Node, std::uint8_t>>;

struct Summary {
  /// How many allocations it tells apart. The last stands for all further ones.
  static constexpr std::uint16_t kAllocations = 12;

  std::map<Pointer, Pointers> stores;  // what may be put in each place
  Pointers lost;  // given to code out of sight, and with them all that they lead to
  Pointers freed;
  std::array<Pointers, 2> results;
  Sought sought;
  RegisterSet changedRegisters;
  /// The arguments, by word, on which it branches: a constant there may rule out some of this.
  std::bitset<kConstantWords> testedWords;
  bool returns = true;
  bool isFromMachineCode = false;

  /// Adds what another may do.
  void include(const Summary& other);

  bool operator==(const Summary&) const = default;
};

/// Of code out of sight.
Summary unknownSummary(const Convention& convention);

}  // namespace cxxtract::reader
