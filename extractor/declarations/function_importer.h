// Functions, methods and constructors, and the specialisations of their templates.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

#include <optional>
#include <string>
#include <vector>

#include "extractor/declarations/declaration_table.h"

namespace cxxtract {

/// Why a function is nothing that a program calls.
std::optional<Skip> whyUncallable(const clang::FunctionDecl& decl);

/// Whether only argument-dependent lookup finds it.
bool isHiddenFriend(const clang::FunctionDecl& decl);

bool hasDefault(const clang::NamedDecl* templateParameter);

class FunctionImporter {
 public:
  explicit FunctionImporter(DeclarationTable& table) : table_(table) {}

  /// Adds it to the model, once for each scope that offers it. Null if nothing can call it.
  Function* import(clang::FunctionDecl& decl, const Site& site);

  /// For a specialisation that nobody asked for, which may be null. Gives null, and leaves nothing
  /// over, unless it is new and a call would select it.
  Function* importGuess(clang::FunctionDecl* specialisation, const Site& site);

  /// The same for one whose arguments come from evidence.
  Function* importInferred(clang::FunctionDecl* specialisation, const Site& site);

  /// Whether a call's arguments decide all the template's.
  [[nodiscard]] bool isDeduced(const clang::FunctionDecl& specialisation) const {
    return countExplicitArguments(specialisation) == 0;
  }

  /// Fills in a function that the caller adds to the model itself.
  void describe(Function& out, const clang::FunctionDecl& first, const Site& site);

  /// A private function is not imported, but a call still selects it over a guess.
  void reserveOverload(const clang::FunctionDecl& decl, const Site& site);

  /// Notes how many template arguments were enough to find a specialisation.
  void noteArgumentsGiven(const clang::FunctionDecl& specialisation, size_t count) {
    argumentsGiven_.try_emplace(&specialisation, count);
  }

  /// Comes after the last import.
  void linkOverrides();

  [[nodiscard]] const std::vector<const Function*>& imported() const { return imported_; }
  [[nodiscard]] const llvm::DenseMap<Offer, Function*>& byOffer() const { return functions_; }

  struct Guess {
    Function* function = nullptr;
    clang::FunctionDecl* decl = nullptr;
    Site site;
  };
  [[nodiscard]] const llvm::MapVector<const Function*, Guess>& guesses() const { return guesses_; }

 private:
  std::optional<Skip> settle(clang::FunctionDecl& decl);
  std::string calleeOf(const clang::FunctionDecl& decl, const Site& site);
  [[nodiscard]] size_t countExplicitArguments(const clang::FunctionDecl& decl) const;
  void describeSpecialisation(Function& out, const clang::FunctionDecl& decl);

  DeclarationTable& table_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  clang::Sema& sema_ = unit_.sema();
  Speller& speller_ = table_.speller();

  llvm::DenseMap<Offer, Function*> functions_;  // null for what cannot be called
  std::vector<const Function*> imported_;
  llvm::MapVector<const clang::CXXMethodDecl*, Function*> virtualMethods_;
  llvm::MapVector<const Function*, Guess> guesses_;
  llvm::StringSet<> overloads_;
  llvm::DenseMap<const clang::Decl*, size_t> argumentsGiven_;
};

}  // namespace cxxtract
