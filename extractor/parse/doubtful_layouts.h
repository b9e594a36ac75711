// Finds the classes that another rule of layout would lay out otherwise.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "extractor/parse/translation_unit.h"

namespace cxxtract {

/// Whether an empty member stands between bit-fields that GCC puts in one byte. Clang starts a new
/// byte there, and cannot be made to do otherwise.
bool splitsBitFields(const clang::CXXRecordDecl& record);

class DoubtfulLayouts {
 public:
  explicit DoubtfulLayouts(LayoutRule other) : other_(other) {}

  /// Whether any class of the unit is in doubt.
  bool areAnyIn(const TranslationUnit& unit);

  /// The class whose members would move: this one, or one that it holds or has as a template
  /// argument. Null if there is none.
  const clang::CXXRecordDecl* causeIn(const clang::CXXRecordDecl& record);

  /// Likewise for a class that a function's inline code works with, directly or in what it calls.
  const clang::CXXRecordDecl* causeInCodeOf(const clang::FunctionDecl& function);

 private:
  const clang::CXXRecordDecl* causeIn(clang::QualType type);
  const clang::CXXRecordDecl* causeIn(llvm::ArrayRef<clang::TemplateArgument> arguments);
  const clang::CXXRecordDecl* causeBehind(clang::QualType type);
  bool wouldMoveMembers(const clang::CXXRecordDecl& record);
  std::int64_t slackOf(const clang::CXXRecordDecl* record);

  LayoutRule other_;
  llvm::DenseMap<const clang::CXXRecordDecl*, const clang::CXXRecordDecl*> causes_;
  llvm::DenseMap<const clang::CXXRecordDecl*, std::int64_t> slacks_;
  llvm::DenseSet<const clang::Decl*> harmless_;  // functions
};

}  // namespace cxxtract
