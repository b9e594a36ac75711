// Adds the library's headers that define what its API takes, and the named ones only declare.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "extractor/parse/translation_unit.h"
#include "model/api.h"

namespace cxxtract {

/// Extracts again from a parse that has sibling headers too. `named` is the API without them.
using Reextraction = llvm::function_ref<Api(TranslationUnit& unit, const Api& named)>;

/// The API with each such header that compiles and leaves all of `named` as it was. The classes of
/// any other say what is wrong with it.
Api withSiblingHeaders(Api named, Reextraction extractAgain);

}  // namespace cxxtract
