// What can be told about a macro from its tokens.
#pragma once

#include <optional>
#include <vector>

#include "extractor/parse/snippets.h"

namespace cxxtract {

/// `#define RED RED`, which lets #ifdef see a declaration.
bool isIdentity(const clang::IdentifierInfo& name, const clang::MacroInfo& macro);

/// Rules out, before they are expanded, macros that act on the compiler (_Pragma), that depend on
/// where they are used (__LINE__), or whose expansion is enormous.
class MacroCheck {
 public:
  explicit MacroCheck(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  bool isHarmless(const clang::IdentifierInfo& name);
  bool isHarmless(llvm::ArrayRef<clang::Token> tokens);

 private:
  /// An estimate of an expansion's size.
  struct Weight {
    size_t tokens = 1;
    size_t copies = 1;  // that it makes of an argument
  };

  Weight weigh(const clang::IdentifierInfo& name, size_t depth);
  Weight weigh(llvm::ArrayRef<clang::Token> tokens,
               llvm::ArrayRef<const clang::IdentifierInfo*> parameters, size_t depth);

  clang::Preprocessor& preprocessor_;
  llvm::DenseMap<const clang::IdentifierInfo*, Weight> weights_;
};

/// The types of a macro's parameters, where each is passed as it is to functions that agree on it.
/// That of a parameter which is passed to none is null.
std::optional<std::vector<clang::QualType>> parameterTypesFromUse(Snippets& snippets,
                                                                  const Tokens& expansion,
                                                                  size_t count);

}  // namespace cxxtract
