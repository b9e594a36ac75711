// Walks the library's own headers and classes, and hands each declaration to the importer of its
// kind.
#pragma once

#include <unordered_set>

#include "extractor/declarations/function_importer.h"
#include "extractor/declarations/variable_importer.h"
#include "extractor/parse/snippets.h"

namespace cxxtract {

/// The declaration whose access counts for a member; null when the member is no API point.
const clang::Decl* accessHolder(const clang::NamedDecl& member);

class DeclarationImporter {
 public:
  DeclarationImporter(DeclarationTable& table, Snippets& snippets)
      : table_(table), snippets_(snippets) {}

  /// Everything but the members of specialisations, which wait for `expand`.
  void importHeaders();

  /// Instantiates and examines a class. That waits until the selection needs it, since each can
  /// mention more. Returns whether this was the first time, and it is a C++ class of the library.
  bool expand(const Record& needed);

  /// Hands one declaration to the importer of its kind.
  void importDeclaration(clang::NamedDecl& decl, const Site& site);

  /// Comes after the last expansion.
  void finish();

  FunctionImporter& functions() { return functions_; }
  VariableImporter& variables() { return variables_; }

  /// The public classes that the headers declare, as opposed to mentioning them.
  [[nodiscard]] const std::unordered_set<const Record*>& declaredClasses() const {
    return declaredClasses_;
  }

 private:
  bool isFirstVisit(const clang::Decl& decl, const Site& site) {
    return walked_.insert(offerOf(decl, site)).second;
  }

  void importScope(const clang::DeclContext& scope);
  void importMemberSpecialisation(clang::Decl& decl);
  void importTag(clang::TagDecl& tag, const Site& site);
  void importUsing(clang::UsingShadowDecl& shadow, const Site& site);
  void importAlias(const Site& site, clang::QualType type);

  // In members.cpp.
  void importMembers(RecordState& state);
  void importFriend(const clang::FriendDecl& friendship);
  void importVirtualMethods(const Record& record);

  DeclarationTable& table_;
  Snippets& snippets_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  clang::Sema& sema_ = unit_.sema();
  Speller& speller_ = table_.speller();
  FunctionImporter functions_{table_};
  VariableImporter variables_{table_};

  llvm::DenseSet<Offer> walked_;
  std::unordered_set<const Record*> declaredClasses_;
};

}  // namespace cxxtract
