// The model under construction, and which of Clang's declarations each part of it stands for.
#pragma once

#include <llvm/ADT/MapVector.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "extractor/parse/own_headers.h"
#include "extractor/spelling/speller.h"
#include "model/api.h"

namespace cxxtract {

/// Where a declaration is offered to users; a using-declaration makes that differ from its own. A
/// member of a standard base, which is no Java type, is offered at the derived class's injected
/// name.
struct Site {
  const clang::NamedDecl* decl = nullptr;
  Record* parent = nullptr;
  Access access = Access::Public;
};

/// A canonical declaration, and the scope that offers it.
using Offer = std::pair<const clang::Decl*, const clang::DeclContext*>;
Offer offerOf(const clang::Decl& decl, const Site& site);

Access accessOf(clang::AccessSpecifier access);
Skip doesNotCompile(const std::string& message);

struct RecordState {
  Record* record = nullptr;
  clang::RecordDecl* decl = nullptr;
  bool hasMembers = false;
  bool isExpanded = false;
};

/// A template as the walk over the headers met it.
struct TemplateOffer {
  clang::NamedDecl* decl = nullptr;
  Site site;
};

/// It makes a type, class or enum on first mention, a class with its name alone. It never looks at
/// a member, so no importer is entered again while it calls the table.
class DeclarationTable {
 public:
  DeclarationTable(TranslationUnit& unit, const std::vector<std::string>& ownHeaders);

  Api& api() { return api_; }
  [[nodiscard]] TranslationUnit& unit() const { return unit_; }
  [[nodiscard]] const OwnHeaders& own() const { return own_; }
  Speller& speller() { return speller_; }

  // Types, in types.cpp.
  const Type* typeOf(clang::QualType written);
  Record& recordOf(clang::RecordDecl& decl);
  Enum& enumOf(clang::EnumDecl& decl);
  std::vector<TemplateArgument> argumentsOf(const clang::TemplateDecl& pattern,
                                            llvm::ArrayRef<clang::TemplateArgument> arguments);
  /// Comes after all that may complete a class.
  void measureTypes();
  /// Null if nothing has mentioned it.
  [[nodiscard]] const Record* findRecord(const clang::RecordDecl& decl) const {
    return records_.lookup(decl.getCanonicalDecl());
  }
  [[nodiscard]] const llvm::MapVector<const clang::Decl*, Enum*>& enums() const { return enums_; }
  RecordState& stateOf(const Record& record) { return states_.at(&record); }

  // What every kind of declaration has.
  Site siteOf(const clang::NamedDecl& decl);
  [[nodiscard]] Origin originOf(const clang::NamedDecl& decl) const;
  Position positionOf(clang::SourceLocation location);
  void describe(Declaration& out, const clang::NamedDecl& decl, const Site& site, std::string name);
  Leftover& leaveOver(const clang::NamedDecl& decl, const Site& site, ReportKind kind, Skip skip);

  // Templates wait here to be specialised, or else reported.
  void addTemplate(const TemplateOffer& offer) { templates_.push_back(offer); }
  [[nodiscard]] const std::vector<TemplateOffer>& templates() const { return templates_; }
  void markUsed(const clang::Decl& pattern) { usedTemplates_.insert(pattern.getCanonicalDecl()); }
  [[nodiscard]] bool isUsed(const clang::Decl& pattern) const {
    return usedTemplates_.contains(pattern.getCanonicalDecl());
  }

 private:
  void classify(Type& out, clang::QualType type);

  TranslationUnit& unit_;
  clang::ASTContext& context_ = unit_.context();
  OwnHeaders own_;
  Speller speller_{context_};
  Api api_;

  llvm::DenseMap<const clang::FileEntry*, std::string> paths_;
  llvm::DenseMap<clang::QualType, Type*> types_;
  /// What stands in `types_` for a canonical type with a va_list in these places.
  std::map<std::pair<void*, std::string>, clang::QualType> writtenWithVaLists_;
  llvm::DenseMap<const clang::Decl*, Record*> records_;
  std::map<const Record*, RecordState> states_;
  llvm::MapVector<const clang::Decl*, Enum*> enums_;
  std::vector<TemplateOffer> templates_;
  llvm::DenseSet<const clang::Decl*> usedTemplates_;
};

}  // namespace cxxtract
