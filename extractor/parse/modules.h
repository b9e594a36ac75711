// C++20 modules, which the stubs cannot include.
#pragma once

#include "extractor/parse/translation_unit.h"

namespace cxxtract {

/// Throws UserError if a named file is a module's interface, or the parse failed at an import.
void refuseModules(const TranslationUnit& unit);

}  // namespace cxxtract
