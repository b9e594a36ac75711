// What a template's own text says about the types that it is meant for.
#pragma once

#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/SetVector.h>

#include <map>

namespace cxxtract {

using MemberNames = llvm::SmallSetVector<clang::DeclarationName, 4>;

struct TemplateNeeds {
  /// By the index of a type parameter: the members that the code uses whatever the type is.
  std::map<unsigned, MemberNames> members;
  /// The classes and enums that it names, as in `static_assert(is_same_v<T, Zone>)`.
  llvm::SmallSetVector<const clang::Decl*, 4> namedTypes;  // canonical
};

TemplateNeeds needsOf(clang::FunctionTemplateDecl& pattern);
TemplateNeeds needsOf(clang::ClassTemplateDecl& pattern);

/// The index of the type parameter, of a list of that depth, that a type is but for qualifiers.
std::optional<unsigned> parameterIndexOf(clang::QualType type, unsigned depth);

}  // namespace cxxtract
