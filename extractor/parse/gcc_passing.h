// The one known way in which GCC passes a value otherwise than Clang, which no setting changes.
#pragma once

#include "extractor/parse/translation_unit.h"

namespace cxxtract {

/// Whether the linked code would look for an argument or the result in another register. GCC
/// counts an unnamed bit-field as an integer when it chooses one, and Clang as padding.
bool isCalledOtherwiseByGcc(const TranslationUnit& unit, const clang::FunctionType& function);

}  // namespace cxxtract
