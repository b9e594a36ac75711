// Tells the types that are too large to write out. A few aliases can make one of any size.
#pragma once

#include <clang/AST/TemplateBase.h>
#include <clang/AST/Type.h>

namespace cxxtract {

class TypeSizes {
 public:
  static constexpr size_t kMostParts = 2000;
  static constexpr size_t kDeepest = 100;

  bool isTooLarge(clang::QualType type);

 private:
  struct Size {
    size_t parts = 1;
    size_t depth = 1;

    void add(const Size& part);
  };

  Size measure(clang::QualType type);
  void addArguments(Size& size, llvm::ArrayRef<clang::TemplateArgument> arguments);
  void addScopes(Size& size, const clang::TagDecl& tag);

  llvm::DenseMap<const clang::Type*, Size> sizes_;
};

}  // namespace cxxtract
