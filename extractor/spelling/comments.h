// The headers' own text: comments, and expressions as they are written.
#pragma once

#include <clang/AST/ASTContext.h>

#include <string>

namespace cxxtract {

/// Bytes that are not UTF-8 are read as Latin-1.
std::string validUtf8(llvm::StringRef text);

std::string commentOf(const clang::Decl& decl);

/// The comment that ends the last line of a macro's definition, or else ends just above it.
std::string commentOfMacro(const clang::ASTContext& context, clang::SourceRange definition);

std::string textOf(const clang::ASTContext& context, const clang::Expr& expression);

}  // namespace cxxtract
