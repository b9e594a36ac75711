// What can be told about a macro from its tokens.
#pragma once

#include <optional>
#include <vector>

#include "extractor/snippets.h"

namespace cxxtract {

/// Rules out, before they are expanded, macros that act on the compiler (_Pragma), that depend on
/// where they are used (__LINE__), or whose expansion is enormous.
class MacroCheck {
 public:
  explicit MacroCheck(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  bool isHarmless(const clang::IdentifierInfo& name);
  bool isHarmless(llvm::ArrayRef<clang::Token> tokens);

 private:
  size_t weigh(const clang::IdentifierInfo& name, size_t depth);
  size_t weigh(llvm::ArrayRef<clang::Token> tokens, size_t depth);

  clang::Preprocessor& preprocessor_;
  llvm::DenseMap<const clang::IdentifierInfo*, size_t> weights_;
};

/// The types of a macro's parameters, where each is passed as it is to functions that agree on it.
std::optional<std::vector<clang::QualType>> parameterTypesFromUse(Snippets& snippets,
                                                                  const Tokens& expansion,
                                                                  size_t count);

}  // namespace cxxtract
