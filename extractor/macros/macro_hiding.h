// Keeps the headers' macros from rewriting the stubs, and the headers that the stubs include.
#pragma once

#include "extractor/declarations/declaration_importer.h"

namespace cxxtract {

/// Undefines macros, so it comes after all that expands one.
void hideMacros(DeclarationTable& table, DeclarationImporter& declarations, Snippets& snippets);

}  // namespace cxxtract
