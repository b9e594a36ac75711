// The functions of C's and C++'s standard libraries, which alone are known by name.
#pragma once

#include <llvm/ADT/StringRef.h>

#include "reader/pointers/summary.h"

namespace cxxtract::reader {

/// Null for any other name. Only one thread may ask at a time.
const Summary* standardSummaryOf(llvm::StringRef symbol, const Convention& convention);

}  // namespace cxxtract::reader
