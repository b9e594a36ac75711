// What a module needs so that, as part of a DLL, it links as it would on Linux.
#pragma once

#include <set>
#include <string>

#include "stubgen/platform/symbol_table.h"

namespace llvm {
class Module;
}

namespace cxxtract {

/// COFF has no definition that gives way to an ordinary one. So what a header defines, and a source
/// or a static library does too, is left to that. This comes before `unifyDefinitions`.
void yieldToLinkedCode(llvm::Module& module, const SymbolTable& symbols);

/// Imports what a DLL has, whatever the headers say of dllimport and dllexport. Exports the
/// variables that another binding may have to share. This comes last before machine code.
void prepareForCoff(llvm::Module& module, const std::set<std::string>& stubs,
                    const SymbolTable& symbols);

}  // namespace cxxtract
