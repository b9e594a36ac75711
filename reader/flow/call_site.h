// Does to the caller's memory what a callee's summary says.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "reader/flow/memory.h"

namespace cxxtract::reader {

struct CallSite {
  Values& values;
  Memory& memory;
  llvm::function_ref<Value(unsigned word)> argument;
  /// The caller's number for the first of the callee's allocations.
  llvm::function_ref<std::uint16_t()> firstAllocation;
};

/// Gives the results.
std::array<Value, 2> apply(const Summary& summary, const CallSite& site);

}  // namespace cxxtract::reader
