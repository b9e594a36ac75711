// Recognises the jump tables of GCC and Clang, whose entries count from a label in the function.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "reader/arm/decoder.h"

namespace cxxtract::reader::arm {

using InstructionAt = llvm::function_ref<std::optional<Instruction>(Address)>;

struct Switch {
  Instruction load;  // of the entry
  unsigned entrySize = 1;
  bool isSigned = false;
  unsigned shift = 0;
  std::optional<Address> origin;  // none if that is the table itself

  [[nodiscard]] Address caseAt(const std::uint8_t* entry, Address table) const;
};

/// For instructions that run in a row, and end in a jump through a register.
std::optional<Switch> switchOf(llvm::ArrayRef<Instruction> run);

/// The addresses in a function from which there is a branch to each target.
using Branches = std::multimap<Address, Address>;
Branches branchesOf(Extent function, InstructionAt instructionAt);

/// How many entries the table has, if every way to it passes one comparison of the index.
std::optional<size_t> caseCountOf(const Switch& dispatch, const Branches& branches,
                                  InstructionAt instructionAt);

}  // namespace cxxtract::reader::arm
