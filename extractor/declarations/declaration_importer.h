// Turns Clang's declarations into the model. Each group of methods has the file named above it.
#pragma once

#include <clang/AST/Mangle.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "extractor/macros/macro_analysis.h"
#include "extractor/parse/own_headers.h"
#include "extractor/parse/snippets.h"
#include "extractor/selection/selection.h"
#include "extractor/spelling/scopes.h"
#include "extractor/spelling/type_printer.h"
#include "model/api.h"

namespace cxxtract {

/// Where a declaration is offered to users; a using-declaration makes that differ from its own.
struct Site {
  const clang::NamedDecl* decl = nullptr;
  Record* parent = nullptr;
  Access access = Access::Public;
};

struct RecordState {
  Record* record = nullptr;
  clang::RecordDecl* decl = nullptr;
  bool hasMembers = false;
  bool isExpanded = false;
};

struct Template {
  Site site;
  bool isUsed = false;
};

class Importer {
 public:
  Importer(TranslationUnit& unit, const ExtractOptions& options);
  Api run();

 private:
  // importer.cpp: the walk over the library's own declarations.
  void importScope(const clang::DeclContext& scope);
  void importMemberSpecialisation(clang::Decl& decl);
  void importDeclaration(clang::NamedDecl& decl, const Site& site);
  void importTag(clang::TagDecl& tag, const Site& site);
  void importUsing(clang::UsingShadowDecl& shadow, const Site& site);
  void importAlias(const Site& site, clang::QualType type);

  // declarations.cpp: what all declarations have.
  Site siteOf(const clang::NamedDecl& decl);
  void describe(Declaration& out, const clang::NamedDecl& decl, const Site& site, std::string name);
  Leftover& leaveOver(const clang::NamedDecl& decl, const Site& site, ReportKind kind, Skip skip);
  [[nodiscard]] Origin originOf(const clang::NamedDecl& decl) const;
  [[nodiscard]] Position positionOf(clang::SourceLocation location) const;
  [[nodiscard]] std::string asWritten(clang::QualType type, const std::string& name = "") const;
  static Access accessOf(clang::AccessSpecifier access);
  static Skip doesNotCompile(const std::string& message);

  // types.cpp
  const Type* typeOf(clang::QualType written);
  void classify(Type& out, clang::QualType type);
  void measureTypes();
  std::vector<TemplateArgument> argumentsOf(const clang::TemplateDecl& pattern,
                                            llvm::ArrayRef<clang::TemplateArgument> arguments);

  // records.cpp
  Record& recordOf(clang::RecordDecl& decl);
  void expand(const Record& record);
  bool complete(RecordState& state);
  void layOut(RecordState& state);
  void readTraits(Record& record, clang::CXXRecordDecl& decl);
  using Methods = std::vector<const clang::CXXMethodDecl*>;
  std::optional<Methods> publicOperators(clang::CXXRecordDecl& decl,
                                         clang::OverloadedOperatorKind kind);
  void readAllocator(Record& record, clang::CXXRecordDecl& decl);
  bool hasMember(clang::CXXRecordDecl& decl, clang::DeclarationName name);
  void finishRecords();

  // members.cpp
  void importMembers(RecordState& state);
  void importVirtualMethods(const Record& record);
  void importField(const clang::ValueDecl& member, const Site& site, std::uint64_t baseOffset = 0);
  void importInheritedField(const clang::ValueDecl& member, const Site& site);

  // shapes.cpp: what a class can be used as.
  void readShape(Record& record, clang::CXXRecordDecl& decl);
  std::optional<SmartPointer> smartPointerOf(const Record& record, clang::CXXRecordDecl& decl);
  const Type* rangeElementOf(clang::QualType range);

  // functions.cpp
  Function* importFunction(clang::FunctionDecl& decl, const Site& site);
  void importFriend(const clang::FriendDecl& friendship);
  static std::optional<Skip> whyUncallable(const clang::FunctionDecl& decl);
  std::optional<Skip> settle(clang::FunctionDecl& decl);
  void describeFunction(Function& out, const clang::FunctionDecl& decl, const Site& site);
  std::string calleeOf(const clang::FunctionDecl& decl, const Site& site);
  std::string signatureOf(const clang::FunctionDecl& decl, const std::string& name);
  static std::string overloadKey(const clang::FunctionDecl& decl, const Site& site);
  void linkOverrides();

  // variables.cpp
  Variable* importVariable(clang::VarDecl& decl, const Site& site);
  void importEnumerator(const clang::EnumConstantDecl& decl, const Site& site);
  Variable& addVariable(const clang::ValueDecl& decl, const Site& site, clang::QualType type);
  Enum& enumOf(clang::EnumDecl& decl);

  // templates.cpp
  void noteTemplate(clang::NamedDecl& decl, const Site& site);
  void markUsed(const clang::Decl& pattern);
  void tryTemplates(const Record* parent);
  void tryTemplate(clang::FunctionTemplateDecl& pattern, const Site& site);
  clang::FunctionDecl* substitute(clang::FunctionTemplateDecl& pattern,
                                  clang::TemplateArgumentListInfo& arguments);
  Function* importGuess(clang::FunctionDecl* specialisation, Site site);
  [[nodiscard]] size_t countExplicitArguments(const clang::FunctionDecl& decl) const;
  void describeSpecialisation(Function& out, const clang::FunctionDecl& decl);
  const std::vector<clang::QualType>& basicTypes();
  void leaveUnusedTemplates();

  // deduction.cpp
  void indexOperator(clang::FunctionTemplateDecl& pattern);
  void deduceOperators(clang::CXXRecordDecl& decl, const Record& record);
  void deduceOperator(clang::FunctionTemplateDecl& pattern, clang::QualType self,
                      std::vector<clang::QualType> others);
  void deduceConstructors(const Record& record, clang::QualType self, clang::QualType scalar);
  void evaluateExpression(Function& function, clang::QualType self);
  Function* deduce(clang::FunctionTemplateDecl& pattern, const Site& site, clang::QualType self,
                   const std::vector<clang::QualType>& operands);

  // likely_arguments.cpp
  clang::QualType likelyStandardType(const clang::TemplateSpecializationType& wanted);
  clang::QualType likelyType(clang::QualType wanted, clang::QualType self);
  bool tryLikelyTypes(clang::FunctionTemplateDecl& pattern, const Site& site);
  void deduceUpcasts();
  void deduceUpcast(const RecordState& source, const RecordState& target);

  // requests.cpp: --instantiate.
  void instantiate(const std::string& request);
  void requestType(clang::QualType type, const std::string& name);
  std::vector<Function*> requestCall(const std::string& callee, const std::string& arguments);
  std::vector<Function*> requestByName(const std::string& text, const std::string& name);
  [[noreturn]] void refuseArguments(clang::OverloadExpr& overloads);
  Function* requestFunction(clang::FunctionDecl& decl);

  // macros.cpp
  void importMacros();
  Declaration describeMacro(const clang::IdentifierInfo& name);
  std::optional<Skip> importMacro(const clang::IdentifierInfo& name);
  std::optional<Skip> importValueMacro(const clang::IdentifierInfo& name);
  Function* importCallMacro(const clang::IdentifierInfo& name,
                            llvm::ArrayRef<clang::QualType> parameters);

  // macro_hiding.cpp: keeps macros from rewriting the stubs.
  void hideMacros();
  void listShadowingMacros();
  [[nodiscard]] std::set<std::string> intrusiveMacros() const;

  TranslationUnit& unit_;
  const ExtractOptions& options_;
  clang::ASTContext& context_;
  clang::Sema& sema_;
  Api api_;
  Snippets snippets_;
  MacroCheck macroCheck_;
  OwnHeaders own_;
  PublicNamespaces namespaces_;
  TypePrinter spelling_;
  TypePrinter display_;
  clang::ASTNameGenerator symbols_;
  std::unique_ptr<clang::MangleContext> mangler_;
  Selection selection_;

  mutable llvm::DenseMap<const clang::FileEntry*, std::string> paths_;
  llvm::DenseMap<clang::QualType, Type*> types_;
  llvm::DenseMap<const clang::Decl*, Record*> records_;
  std::map<const Record*, RecordState> states_;
  llvm::DenseMap<const clang::Decl*, Enum*> enums_;
  /// By canonical declaration and the scope that offers it.
  using Offer = std::pair<const clang::Decl*, const clang::DeclContext*>;
  static Offer offerOf(const clang::Decl& decl, const Site& site);
  llvm::DenseMap<Offer, Function*> functions_;
  llvm::DenseMap<Offer, Variable*> variables_;
  llvm::DenseSet<Offer> walked_;
  llvm::MapVector<const clang::CXXMethodDecl*, Function*> virtualMethods_;
  llvm::StringSet<> overloads_;
  llvm::MapVector<const clang::Decl*, Template> templates_;
  std::map<const Record*, std::vector<std::pair<clang::FunctionTemplateDecl*, Site>>> untried_;
  /// By the class, class template or namespace whose objects may be operands.
  llvm::DenseMap<const clang::Decl*, std::vector<clang::FunctionTemplateDecl*>> operators_;
  /// How many template arguments were enough to find a specialisation.
  llvm::DenseMap<const clang::Decl*, size_t> argumentsGiven_;
  std::vector<clang::QualType> basicTypes_;
  llvm::DenseSet<const clang::IdentifierInfo*> requestedMacros_;
};

}  // namespace cxxtract
