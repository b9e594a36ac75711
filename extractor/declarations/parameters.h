// What a declaration says about a value beyond its type.
#pragma once

#include <clang/AST/Decl.h>

#include <string>
#include <vector>

#include "model/api.h"

namespace cxxtract {

std::string typedefNameOf(clang::QualType type);
std::vector<std::string> callbackParameterNames(const clang::TypeSourceInfo* written);

/// Everything but the type, merged from all declarations of the function.
Parameter describeParameter(const clang::FunctionDecl& function, unsigned index);

/// Sets what the attributes say about the result and the receiver.
void describeResult(Function& out, const clang::FunctionDecl& function);

}  // namespace cxxtract
