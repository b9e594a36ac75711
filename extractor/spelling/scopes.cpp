#include "extractor/spelling/scopes.h"

#include <clang/AST/ASTContext.h>
#include <llvm/Support/Regex.h>

namespace cxxtract {
namespace {

using llvm::dyn_cast;

/// `v2`, `lts_20220623`, `Imath_3_1`, but not `utf8` or `x86`.
bool isVersioned(const clang::NamespaceDecl& space) {
  static const llvm::Regex kVersion("(^_*[vV]|^abi|^version|_[vV]?)[0-9][0-9a-z_]*$");
  return kVersion.match(space.getName());
}

const clang::TagDecl* innermostTag(clang::QualType type) {
  while (type->isPointerType() || type->isArrayType()) {
    type = clang::QualType(type->getPointeeOrArrayElementType(), 0);
  }
  return type->getAsTagDecl();
}

}  // namespace

const clang::RecordDecl* enclosingRecord(const clang::DeclContext* scope) {
  const auto* record = dyn_cast<clang::RecordDecl>(scope);
  return record != nullptr && record->isAnonymousStructOrUnion()
             ? enclosingRecord(record->getDeclContext())
             : record;
}

const clang::NamedDecl* firstDeclaratorOf(const clang::TagDecl& tag) {
  if (const auto* name = tag.getTypedefNameForAnonDecl()) return name;
  const clang::Decl* next = tag.getNextDeclInContext();
  while (llvm::isa_and_nonnull<clang::TagDecl>(next) && next->getBeginLoc() < tag.getEndLoc()) {
    next = next->getNextDeclInContext();
  }
  clang::QualType type;
  if (const auto* value = llvm::dyn_cast_or_null<clang::DeclaratorDecl>(next)) {
    type = value->getType();
  } else if (const auto* alias = llvm::dyn_cast_or_null<clang::TypedefNameDecl>(next)) {
    type = alias->getUnderlyingType();
  }
  if (type.isNull() || !clang::declaresSameEntity(innermostTag(type), &tag)) return nullptr;
  const auto* declarator = llvm::cast<clang::NamedDecl>(next);
  return declarator->getIdentifier() != nullptr ? declarator : nullptr;
}

std::string nameOfTag(const clang::TagDecl& tag) {
  if (tag.getIdentifier() != nullptr) return tag.getName().str();
  const clang::NamedDecl* declarator = firstDeclaratorOf(tag);
  if (declarator == nullptr) return {};
  const auto* alias = dyn_cast<clang::TypedefNameDecl>(declarator);
  const bool isItsName = alias != nullptr && alias->getUnderlyingType()->getAsTagDecl() != nullptr;
  return declarator->getName().str() + (isItsName ? "" : "_type");
}

void PublicNamespaces::scan(const clang::DeclContext& scope) {
  for (const clang::Decl* decl : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl)) {
      scan(*llvm::cast<clang::DeclContext>(decl));
    } else if (const auto* directive = dyn_cast<clang::UsingDirectiveDecl>(decl)) {
      if (!directive->isImplicit()) reexport(*directive->getNominatedNamespace(), of(&scope));
    } else if (const auto* alias = dyn_cast<clang::NamespaceAliasDecl>(decl)) {
      std::vector<std::string> path = of(&scope);
      path.push_back(alias->getName().str());
      reexport(*alias->getNamespace(), std::move(path));
    }
  }
}

void PublicNamespaces::reexport(const clang::NamespaceDecl& versioned,
                                std::vector<std::string> path) {
  if (path.empty() || versioned.isInline() || !isVersioned(versioned)) return;
  // Any other namespace with such a directive merely uses the versioned one.
  const std::vector<std::string> outer = of(versioned.getParent());
  const bool isSibling = llvm::ArrayRef(path).drop_back() == llvm::ArrayRef(outer) &&
                         versioned.getName().starts_with_insensitive(path.back());
  if (path == outer || isSibling)
    renamed_.try_emplace(versioned.getCanonicalDecl(), std::move(path));
}

std::vector<std::string> PublicNamespaces::of(const clang::DeclContext* scope) const {
  const auto* space = dyn_cast<clang::NamespaceDecl>(scope->getEnclosingNamespaceContext());
  if (space == nullptr) return {};
  if (const auto found = renamed_.find(space->getCanonicalDecl()); found != renamed_.end()) {
    return found->second;
  }
  std::vector<std::string> path = of(space->getParent());
  // libstdc++ defines std::exception_ptr in a namespace of its own.
  const bool isHidden =
      space->isInline() || space->isAnonymousNamespace() || space->getName() == "__exception_ptr";
  if (!isHidden) path.push_back(space->getName().str());
  return path;
}

}  // namespace cxxtract
