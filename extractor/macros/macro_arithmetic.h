// The types that a macro's operators ask of its arguments.
#pragma once

#include <vector>

#include "extractor/parse/snippets.h"

namespace cxxtract {

/// Fills in the null ones of `types`, and returns whether the expansion shows them all. An argument
/// is an integer where only an integer would do, and a floating-point number where it becomes one.
bool inferNumbers(Snippets& snippets, const clang::ASTContext& context, const Tokens& expansion,
                  std::vector<clang::QualType>& types);

}  // namespace cxxtract
