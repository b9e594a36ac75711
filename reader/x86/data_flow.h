// The operations for instructions that move and compute, as opposed to those that branch.
#pragma once

#include "reader/x86/decoder.h"

namespace cxxtract::reader::x86 {

void liftDataFlow(const Instruction& instruction, std::vector<Operation>& operations);

/// Gives the register that holds an operand's word afterwards.
Register liftRead(const Operand& operand, std::vector<Operation>& operations);

}  // namespace cxxtract::reader::x86
