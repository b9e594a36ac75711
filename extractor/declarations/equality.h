// Which fields decide whether two objects are equal.
#pragma once

#include "extractor/declarations/declaration_table.h"
#include "extractor/parse/snippets.h"

namespace cxxtract {

/// Sets Field::isCompared, from each operator== that is defaulted or has its body in the headers.
void findComparedFields(DeclarationTable& table, Snippets& snippets);

}  // namespace cxxtract
