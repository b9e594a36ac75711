// Tells a class that is opaque by design from one whose header was not named.
#pragma once

#include "extractor/parse/translation_unit.h"
#include "model/api.h"

namespace cxxtract {

/// Looks through the headers beside each C++ class that is only declared, for its definition.
void findDefiningHeaders(const TranslationUnit& unit, Api& api);

}  // namespace cxxtract
