// Variables, static members, and the constants of unnamed enums.
#pragma once

#include <vector>

#include "extractor/declarations/declaration_table.h"

namespace cxxtract {

class VariableImporter {
 public:
  explicit VariableImporter(DeclarationTable& table) : table_(table) {}

  /// Adds it to the model, once for each scope that offers it. Null if it does not compile.
  Variable* import(clang::VarDecl& first, const Site& site);
  void importEnumerator(const clang::EnumConstantDecl& decl, const Site& site);
  /// For any other name of a value, such as a structured binding.
  Variable& add(const clang::ValueDecl& decl, const Site& site, clang::QualType type);

  /// What `import` has added.
  [[nodiscard]] const std::vector<const Variable*>& imported() const { return imported_; }

 private:
  DeclarationTable& table_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  clang::Sema& sema_ = unit_.sema();
  Speller& speller_ = table_.speller();

  llvm::DenseMap<Offer, Variable*> variables_;  // null for what does not compile
  std::vector<const Variable*> imported_;
  llvm::DenseSet<Offer> enumerators_;
};

}  // namespace cxxtract
