// Finds the parameters that an inline method uses as an index with no check.
#pragma once

#include <clang/AST/Decl.h>

#include "extractor/parse/translation_unit.h"
#include "model/api.h"

namespace cxxtract {

/// Sets `isRawIndex` and `indexLimit` in the function's parameters.
void findRawIndexes(TranslationUnit& unit, clang::FunctionDecl& decl, Function& function);

}  // namespace cxxtract
