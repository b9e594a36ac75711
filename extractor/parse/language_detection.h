// Tells a C header from a C++ one, when both compilers may accept it.
#pragma once

#include "extractor/parse/extract_options.h"
#include "extractor/parse/translation_unit.h"

namespace cxxtract {

/// Whether headers that parsed as C++ show no sign of being meant as C++.
bool looksLikeC(const TranslationUnit& unit, const ExtractOptions& options);

}  // namespace cxxtract
