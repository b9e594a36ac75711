// Which members of a standard class Java gets, and what keeps their calls well defined.
#pragma once

#include <clang/AST/DeclCXX.h>

#include "model/api.h"

namespace cxxtract {

/// Whether it only repeats another member, or serves a C++ idiom that Java does not have.
bool isRedundantInJava(const clang::FunctionDecl& decl);

/// Gives a member of `standard` the check that the standard leaves to the caller, or else a skip.
void makeSafe(Function& function, const clang::FunctionDecl& decl, const Record& standard);

}  // namespace cxxtract
