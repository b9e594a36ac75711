// The operations for instructions that move and compute, as opposed to those that branch.
#pragma once

#include <map>

#include "reader/arm/decoder.h"

namespace cxxtract::reader::arm {

/// The general registers that a block has put a number in. An offset that is too large for an
/// instruction, such as the size of a frame, is made that way.
using KnownNumbers = std::map<Register, std::int64_t>;

void liftDataFlow(const Instruction& instruction, KnownNumbers& known,
                  std::vector<Operation>& operations);

}  // namespace cxxtract::reader::arm
