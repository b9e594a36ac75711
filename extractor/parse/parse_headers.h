// Finds the headers, their language and their standard, and explains a failure to parse them.
#pragma once

#include <memory>

#include "extractor/parse/extract_options.h"
#include "extractor/parse/translation_unit.h"

namespace cxxtract {

/// Gives a parse without errors, or throws UserError.
std::unique_ptr<TranslationUnit> parseHeaders(const ExtractOptions& options);

}  // namespace cxxtract
