// Which arguments would certainly fault if they were null.
#pragma once

#include <llvm/ADT/DenseMap.h>

namespace llvm {
class Argument;
class Instruction;
}  // namespace llvm

namespace cxxtract {

class Dereferences {
 public:
  /// Whether every path to a normal return uses the argument as a valid address.
  bool isCertain(const llvm::Argument& argument);

 private:
  bool faults(const llvm::Instruction& instruction, const llvm::Argument& argument);

  llvm::DenseMap<const llvm::Argument*, bool> known_;
};

}  // namespace cxxtract
