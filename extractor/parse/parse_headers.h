// Finds the headers, their language and their standard, and explains a failure to parse them.
#pragma once

#include <memory>

#include "extractor/parse/extract_options.h"
#include "extractor/parse/translation_unit.h"

namespace cxxtract {

/// Gives a parse without errors, or throws UserError.
std::unique_ptr<TranslationUnit> parseHeaders(const ExtractOptions& options);

/// The rule that the linked code may follow instead of the one that `unit` was parsed with.
LayoutRule mostLayoutRule(const TranslationUnit& unit, const ExtractOptions& options);

/// The default standard, if the user gave none and the headers compile in no earlier one.
std::optional<std::string> provenStandard(const ExtractOptions& options);

}  // namespace cxxtract
