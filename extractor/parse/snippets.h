// Asks the compiler about a piece of text, in the scope of the parsed headers.
#pragma once

#include <clang/AST/Expr.h>

#include <optional>
#include <string>
#include <vector>

#include "extractor/parse/translation_unit.h"

namespace cxxtract {

using Tokens = std::vector<clang::Token>;

class Snippets {
 public:
  enum class Use : std::uint8_t { Unevaluated, Evaluated };

  explicit Snippets(TranslationUnit& unit) : unit_(unit) {}

  Tokens lex(const std::string& text);
  /// Lexes, and expands macros.
  Tokens expand(const std::string& text);

  /// Null on failure. `$0`, `$1` ... stand for values of the `operands` types, which are lvalues
  /// where the type is an lvalue reference; `$T0` stands for the first type itself.
  clang::Expr* expression(Tokens tokens, llvm::ArrayRef<clang::QualType> operands = {},
                          Use use = Use::Unevaluated);
  clang::Expr* probe(const std::string& text, llvm::ArrayRef<clang::QualType> operands = {}) {
    return expression(lex(text), operands);
  }
  /// Null on failure.
  clang::QualType type(Tokens tokens);
  /// Why the last parse failed.
  [[nodiscard]] const ClangError& error() const { return error_; }

  /// The N of the `$N` that became this part of the last expression.
  [[nodiscard]] std::optional<size_t> operandIn(const clang::Stmt& part) const;

  clang::Expr* valueOf(clang::QualType type);
  /// `$0, $1, $2` for three operands from the first on.
  static std::string operandList(size_t count, size_t first = 0);
  /// The N of a token `$N`.
  static std::optional<size_t> operandIndex(const clang::Token& token);

 private:
  void enter(Tokens tokens, bool expandsMacros);
  bool parse(Tokens tokens, llvm::function_ref<bool()> production);
  void substitute(clang::Token& token, llvm::ArrayRef<clang::QualType> operands);

  TranslationUnit& unit_;
  ClangError error_;
  llvm::DenseMap<const clang::Stmt*, size_t> operands_;
};

}  // namespace cxxtract
