// The macros of the library's own headers, as constants and functions.
#pragma once

#include <optional>
#include <string>

#include "extractor/declarations/function_importer.h"
#include "extractor/macros/macro_analysis.h"

namespace cxxtract {

class MacroImporter {
 public:
  MacroImporter(DeclarationTable& table, FunctionImporter& functions, Snippets& snippets)
      : table_(table), functions_(functions), snippets_(snippets) {}

  /// Adds a function-like macro with the types that the user gives. If it does not compile with
  /// them this is null, and the snippets have the error.
  Function* request(const clang::IdentifierInfo& name, llvm::ArrayRef<clang::QualType> parameters);

  /// All that were not requested.
  void importTheRest();

  /// Whether the macros in some text are safe to expand.
  bool isHarmless(const std::string& text) { return macroCheck_.isHarmless(snippets_.lex(text)); }

 private:
  Declaration describeMacro(const clang::IdentifierInfo& name);
  std::optional<Skip> importMacro(const clang::IdentifierInfo& name);
  std::optional<Skip> importValueMacro(const clang::IdentifierInfo& name);
  std::optional<Skip> importListMacro(const clang::IdentifierInfo& name, const Tokens& list);
  Function* importCallMacro(const clang::IdentifierInfo& name,
                            llvm::ArrayRef<clang::QualType> parameters);

  DeclarationTable& table_;
  FunctionImporter& functions_;
  Snippets& snippets_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  Speller& speller_ = table_.speller();

  MacroCheck macroCheck_{unit_.preprocessor()};
  llvm::DenseSet<const clang::IdentifierInfo*> requested_;
};

}  // namespace cxxtract
