// Macros that expand to a braced list of constants.
#pragma once

#include "extractor/parse/snippets.h"

namespace cxxtract {

/// The const array that `{80, 443}` or `{{1, 0}, {0, 1}}` initialises with no value changed. Null
/// unless the elements are all numbers, all texts or all of one enum, and the rows of one length.
clang::QualType arrayTypeOfList(Snippets& snippets, clang::ASTContext& context, const Tokens& list);

}  // namespace cxxtract
