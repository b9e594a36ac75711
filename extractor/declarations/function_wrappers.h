// Classes that hold any callable of one signature, as std::function does.
#pragma once

#include "extractor/declarations/declaration_table.h"
#include "extractor/parse/snippets.h"

namespace cxxtract {

/// The signature of the callables that convert to a class, which can be called itself; or null.
const Type* wrappedFunctionOf(DeclarationTable& table, Snippets& snippets,
                              clang::CXXRecordDecl& decl);

}  // namespace cxxtract
