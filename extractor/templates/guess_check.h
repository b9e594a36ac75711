// Judges a guessed specialisation in Sema, which is far cheaper than a stub that fails.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "extractor/declarations/declaration_table.h"
#include "extractor/parse/snippets.h"

namespace cxxtract {

/// The function or constructor that an expression calls; or null.
clang::FunctionDecl* calledBy(clang::Expr* expression);

class GuessCheck {
 public:
  GuessCheck(DeclarationTable& table, Snippets& snippets);

  /// What a plain call selects, with arguments of this function's parameter types; or null.
  clang::FunctionDecl* calleeFor(clang::FunctionDecl& function, const Site& site);

  enum class Effort : std::uint8_t {
    Glance,  // only at the first few functions: its stub will be compiled anyway
    Modest,  // it fails if it needs much new code, as another copy of a parser
    Full,
  };
  /// Instantiates the function and what it calls, up to the first error.
  std::optional<std::string> failureOf(clang::FunctionDecl& function, Effort effort);

  /// How many templates Clang has instantiated. Unlike time, it is the same in every run.
  [[nodiscard]] size_t work() const { return *work_; }

  /// Counts a substitution, which may fail with nothing instantiated.
  void countTrial() { ++*work_; }

 private:
  std::optional<std::string> define(clang::FunctionDecl& function,
                                    std::vector<clang::FunctionDecl*>& callees);

  DeclarationTable& table_;
  Snippets& snippets_;
  TranslationUnit& unit_ = table_.unit();
  std::shared_ptr<size_t> work_ = std::make_shared<size_t>();

  /// Clang reports an error once, however many functions lead to it.
  llvm::DenseMap<const clang::FunctionDecl*, std::string> failures_;
  llvm::DenseSet<const clang::FunctionDecl*> sound_;
};

}  // namespace cxxtract
