#include "extractor/declarations/namespace_aliases.h"

#include "extractor/declarations/predicates.h"

namespace cxxtract {
namespace {

bool startsWith(llvm::ArrayRef<std::string> path, llvm::ArrayRef<std::string> start) {
  return path.take_front(start.size()) == start;
}

bool publishes(const NamespacePath& alias, const NamespacePath& declared) {
  const auto around = llvm::ArrayRef(alias).drop_back();
  if (around.empty() || declared.size() < alias.size() || !startsWith(declared, around) ||
      isInternal(alias)) {
    return false;
  }
  // `namespace d = detail` is there for the library's own convenience.
  if (isInternal({declared.back()})) return false;
  return isInternal(declared) ||
         (declared.size() > alias.size() && declared.back() == alias.back());
}

void collectAliases(const clang::DeclContext& scope,
                    std::vector<const clang::NamespaceAliasDecl*>& aliases) {
  for (const clang::Decl* decl : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl)) {
      collectAliases(*llvm::cast<clang::DeclContext>(decl), aliases);
    } else if (const auto* alias = llvm::dyn_cast<clang::NamespaceAliasDecl>(decl)) {
      aliases.push_back(alias);
    }
  }
}

}  // namespace

std::map<NamespacePath, NamespacePath> findAliasedNamespaces(const TranslationUnit& unit,
                                                             const OwnHeaders& own,
                                                             const PublicNamespaces& namespaces) {
  std::vector<const clang::NamespaceAliasDecl*> aliases;
  collectAliases(*unit.context().getTranslationUnitDecl(), aliases);
  std::map<NamespacePath, NamespacePath> shortest;  // by the declared path
  for (const clang::NamespaceAliasDecl* alias : aliases) {
    if (!own.contains(alias->getLocation())) continue;
    NamespacePath path = namespaces.of(alias->getDeclContext());
    path.push_back(alias->getName().str());
    const NamespacePath declared = namespaces.of(alias->getNamespace());
    if (!publishes(path, declared)) continue;
    NamespacePath& best = shortest.try_emplace(declared, path).first->second;
    if (path.size() < best.size()) best = path;
  }
  std::map<NamespacePath, NamespacePath> aliased;
  for (const auto& [declared, alias] : shortest) aliased.emplace(alias, declared);
  return aliased;
}

NamespacePath knownPathOf(const NamespacePath& declared, const Api& api) {
  NamespacePath known = declared;
  size_t longest = 0;
  for (const auto& [alias, target] : api.aliasedNamespaces) {
    if (target.size() <= longest || !startsWith(declared, target)) continue;
    longest = target.size();
    known = alias;
    llvm::append_range(known, llvm::drop_begin(declared, longest));
  }
  return known;
}

}  // namespace cxxtract
