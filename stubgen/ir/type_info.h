// Lets stubs derive from the classes of a library that is built without RTTI.
#pragma once

#include "stubgen/platform/symbol_table.h"

namespace llvm {
class Module;
}

namespace cxxtract {

/// A class's type information refers to that of its bases. Where nothing defines a base's, this
/// puts a stand-in with the same name there. Code that asks for it, such as a dynamic_cast, still
/// fails to link: the library's own objects could not answer.
void supplyBaseTypeInfo(llvm::Module& module, const SymbolTable& symbols);

}  // namespace cxxtract
