// The code that the headers run when the library is loaded and unloaded.
#pragma once

#include <set>
#include <string>

#include "stubgen/ir/missing_symbols.h"

namespace cxxtract {

/// Makes each initialiser of an unoptimised module run once, however many shards have it. One that
/// needs a missing symbol is dropped, and its variable is lost. Returns where each of those is, and
/// what it needs.
std::set<std::string> unifyInitialisers(llvm::Module& module, MissingSymbols& missing);

}  // namespace cxxtract
