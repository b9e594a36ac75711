// Specialises the library's function templates with the arguments that its users are likely to
// give.
#pragma once

#include <llvm/ADT/MapVector.h>

#include <map>
#include <utility>
#include <vector>

#include "extractor/declarations/function_importer.h"
#include "extractor/parse/snippets.h"
#include "extractor/templates/guess_check.h"

namespace cxxtract {

class TemplateImporter {
 public:
  TemplateImporter(DeclarationTable& table, FunctionImporter& functions, Snippets& snippets)
      : table_(table), functions_(functions), snippets_(snippets) {}

  /// Those outside classes, but for the operators of classes.
  void specialiseFreeTemplates();

  /// The member templates and the operators of a class that has just been expanded.
  void specialiseFor(const Record& record);

  /// For a template over other templates. Returns whether that gave a specialisation.
  bool tryLikelyTypes(clang::FunctionTemplateDecl& pattern, const Site& site);

  /// `Handle<Base>` converts from `Handle<Derived>` by a template. All of them must be known.
  void deduceUpcasts();

  /// Whether a guess compiles. One that does not is skipped, and so needs no stub.
  bool confirm(const Function& function);

  /// Whether its operands or the likely types have told all that there is to know of it.
  [[nodiscard]] bool isSettled(const clang::FunctionTemplateDecl& pattern) const {
    return settled_.contains(pattern.getCanonicalDecl());
  }
  /// It has more specialisations than are bound.
  void noteCutShort(const clang::FunctionTemplateDecl& pattern) {
    cutShort_.insert(pattern.getCanonicalDecl());
  }

  /// Reports each public template that has no specialisation in the model, or only guesses.
  void leaveUnusedTemplates();

  /// Null if the arguments do not fit.
  clang::FunctionDecl* substitute(clang::FunctionTemplateDecl& pattern,
                                  clang::TemplateArgumentListInfo& arguments);

  const std::vector<clang::QualType>& basicTypes();
  GuessCheck& check() { return check_; }

 private:
  void indexNewTemplates();
  void tryTemplates(const Record* parent);
  void tryTemplate(clang::FunctionTemplateDecl& pattern, const Site& site);

  // In deduction.cpp.
  void indexOperator(clang::FunctionTemplateDecl& pattern);
  void deduceOperators(clang::CXXRecordDecl& decl, const Record& record);
  void deduceOperator(clang::FunctionTemplateDecl& pattern, clang::QualType self,
                      std::vector<clang::QualType> others);
  void deduceConstructors(const Record& record, clang::QualType self, clang::QualType scalar);
  void evaluateExpression(Function& function, clang::QualType self);
  Function* deduce(clang::FunctionTemplateDecl& pattern, const Site& site, clang::QualType self,
                   const std::vector<clang::QualType>& operands);

  // In likely_arguments.cpp.
  clang::QualType likelyStandardType(const clang::TemplateSpecializationType& wanted);
  clang::QualType likelyType(clang::QualType wanted, clang::QualType self);
  void deduceUpcast(const RecordState& source, const RecordState& target);

  DeclarationTable& table_;
  FunctionImporter& functions_;
  Snippets& snippets_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  clang::Sema& sema_ = unit_.sema();
  Speller& speller_ = table_.speller();
  GuessCheck check_{table_, snippets_};

  size_t indexed_ = 0;                                    // of the table's templates
  llvm::MapVector<const clang::Decl*, Site> firstSites_;  // by canonical declaration
  std::map<const Record*, std::vector<std::pair<clang::FunctionTemplateDecl*, Site>>> untried_;
  /// By the class, class template or namespace whose objects may be operands.
  llvm::DenseMap<const clang::Decl*, std::vector<clang::FunctionTemplateDecl*>> operators_;
  std::vector<clang::QualType> basicTypes_;
  llvm::DenseSet<const Function*> confirmed_;
  llvm::DenseSet<const clang::Decl*> settled_;
  llvm::DenseSet<const clang::Decl*> cutShort_;
};

}  // namespace cxxtract
