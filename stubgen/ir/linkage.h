// Makes the shards of a stub library behave as one translation unit would.
#pragma once

#include <set>
#include <string>

#include "stubgen/platform/symbol_table.h"

namespace llvm {
class GlobalValue;
class GlobalVariable;
class Module;
}  // namespace llvm

namespace cxxtract {

/// The name that the linker sees.
std::string symbolOf(const llvm::GlobalValue& value);

/// Leaves one copy of each definition and each variable in the headers, however many shards have
/// them, and takes variables from the library where it has them too. Only the `isFirst` shard
/// keeps definitions that nothing uses; they are returned.
std::set<std::string> unifyDefinitions(llvm::Module& module, const std::set<std::string>& stubs,
                                       const SymbolTable& symbols, bool isFirst);

/// What a program has only one of: static locals and their guards, inline variables, template
/// statics, type information, and inline functions whose addresses are taken.
std::set<std::string> sharedData(const llvm::Module& module);

/// Turns a definition into a reference to another's.
void makeDeclaration(llvm::GlobalVariable& variable);

}  // namespace cxxtract
