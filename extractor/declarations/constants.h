// Compile-time values.
#pragma once

#include <clang/AST/ASTContext.h>

#include <optional>

#include "model/api.h"

namespace cxxtract {

/// The value's low 64 bits, extended by its sign.
std::int64_t bitsOf(const llvm::APSInt& value);

/// What an expression gives a variable of `type`, where a Constant can hold that.
std::optional<Constant> constantOf(const clang::ASTContext& context, const clang::Expr& expression,
                                   clang::QualType type);

}  // namespace cxxtract
