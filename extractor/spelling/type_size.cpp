#include "extractor/spelling/type_size.h"

#include <clang/AST/DeclTemplate.h>

#include <algorithm>

namespace cxxtract {

void TypeSizes::Size::add(const Size& part) {
  parts = std::min(parts + part.parts, kMostParts + 1);
  depth = std::max(depth, part.depth + 1);
}

bool TypeSizes::isTooLarge(clang::QualType type) {
  const Size size = measure(type);
  return size.parts > kMostParts || size.depth > kDeepest;
}

TypeSizes::Size TypeSizes::measure(clang::QualType written) {
  const clang::Type* type = written.getCanonicalType().getTypePtr();
  if (const auto known = sizes_.find(type); known != sizes_.end()) return known->second;
  Size size;
  if (const clang::TagDecl* tag = type->getAsTagDecl()) {
    addScopes(size, *tag);
  } else if (const clang::ArrayType* array = type->getAsArrayTypeUnsafe()) {
    size.add(measure(array->getElementType()));
  } else if (const auto* function = type->getAs<clang::FunctionType>()) {
    size.add(measure(function->getReturnType()));
    if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(function)) {
      for (const clang::QualType parameter : prototype->param_types()) size.add(measure(parameter));
    }
  } else if (!type->getPointeeType().isNull()) {
    size.add(measure(type->getPointeeType()));
    const auto* member = type->getAs<clang::MemberPointerType>();
    if (const auto* owner = member != nullptr ? member->getMostRecentCXXRecordDecl() : nullptr) {
      addScopes(size, *owner);
    }
  }
  sizes_[type] = size;
  return size;
}

void TypeSizes::addScopes(Size& size, const clang::TagDecl& tag) {
  if (const auto* record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag)) {
    addArguments(size, record->getTemplateArgs().asArray());
  }
  if (const auto* outer = llvm::dyn_cast<clang::TagDecl>(tag.getDeclContext())) {
    size.add(measure(tag.getASTContext().getCanonicalTagType(outer)));
  }
}

void TypeSizes::addArguments(Size& size, llvm::ArrayRef<clang::TemplateArgument> arguments) {
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Type) {
      size.add(measure(argument.getAsType()));
    } else if (argument.getKind() == clang::TemplateArgument::Pack) {
      addArguments(size, argument.getPackAsArray());
    }
  }
}

}  // namespace cxxtract
