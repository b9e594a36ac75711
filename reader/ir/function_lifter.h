// Reduces a function of LLVM's IR to operations.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "reader/code/processor.h"

namespace llvm {
class Constant;
class Function;
}  // namespace llvm

namespace cxxtract::reader {

/// One block that repeats, as values in SSA form need no order.
struct LiftedFunction {
  Entry entry;
  Block block;
};

/// None for a constant that is not the address of a global, with perhaps an offset.
using AddressOfConstant = llvm::function_ref<std::optional<Address>(const llvm::Constant&)>;

LiftedFunction liftFunction(const llvm::Function& function, Address address,
                            AddressOfConstant addressOf, const Convention& convention);

}  // namespace cxxtract::reader
