// The code that the headers run when the library is loaded and unloaded.
#pragma once

#include <set>

#include "stubgen/ir/dropped_initialiser.h"
#include "stubgen/ir/missing_symbols.h"

namespace cxxtract {

/// Makes each initialiser of an unoptimised module run once, however many shards have it. One that
/// needs a missing symbol is dropped, and its variable is lost. Returns those.
std::set<DroppedInitialiser> unifyInitialisers(llvm::Module& module, MissingSymbols& missing);

}  // namespace cxxtract
