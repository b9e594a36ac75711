#include "extractor/declarations/declaration_table.h"

#include "extractor/declarations/namespace_aliases.h"
#include "extractor/spelling/comments.h"
#include "model/run/focus.h"

namespace cxxtract {

using llvm::dyn_cast;

Offer offerOf(const clang::Decl& decl, const Site& site) {
  return {decl.getCanonicalDecl(),
          site.decl->getDeclContext()->getRedeclContext()->getPrimaryContext()};
}

Access accessOf(clang::AccessSpecifier access) {
  if (access == clang::AS_private) return Access::Private;
  return access == clang::AS_protected ? Access::Protected : Access::Public;
}

Skip doesNotCompile(const std::string& message) {
  return {.reason = SkipReason::DoesNotCompile,
          .detail = "It does not compile with these template arguments: " + validUtf8(message)};
}

DeclarationTable::DeclarationTable(TranslationUnit& unit,
                                   const std::vector<std::string>& ownHeaders)
    : unit_(unit), own_(unit, ownHeaders) {
  api_.compilation = unit.compilation();
  api_.filesRead = unit.filesRead();
  api_.aliasedNamespaces = findAliasedNamespaces(unit, own_, speller_.namespaces);
}

Site DeclarationTable::siteOf(const clang::NamedDecl& decl) {
  Site site{.decl = &decl, .access = accessOf(decl.getAccess())};
  if (const auto* record = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    site.access = accessOf(record->getSpecializedTemplate()->getAccess());
  }
  if (const clang::RecordDecl* parent = enclosingRecord(decl.getDeclContext())) {
    site.parent = &recordOf(*const_cast<clang::RecordDecl*>(parent));
  }
  return site;
}

Origin DeclarationTable::originOf(const clang::NamedDecl& decl) const {
  const clang::NamespaceDecl* outermost = nullptr;
  for (const auto* scope = decl.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (const auto* space = dyn_cast<clang::NamespaceDecl>(scope)) outermost = space;
  }
  const auto namesIt = [&](const std::string& glob) {
    return matchesGlob(glob, outermost->getName());
  };
  if (outermost != nullptr && (outermost->isStdNamespace() ||
                               llvm::any_of(unit_.target().standardLibrary.namespaces, namesIt))) {
    return Origin::Standard;
  }
  if (decl.getParentFunctionOrMethod() != nullptr) return Origin::Foreign;
  if (const auto* record = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl);
      record != nullptr && !record->isExplicitSpecialization()) {
    return originOf(*record->getSpecializedTemplate()->getTemplatedDecl());
  }
  if (const auto* tag = dyn_cast<clang::TagDecl>(&decl); tag && tag->getDefinition() != nullptr) {
    return own_.contains(tag->getDefinition()->getLocation()) ? Origin::Own : Origin::Foreign;
  }
  const auto isOwn = [&](const clang::Decl* each) { return own_.contains(each->getLocation()); };
  return llvm::any_of(decl.redecls(), isOwn) ? Origin::Own : Origin::Foreign;
}

Position DeclarationTable::positionOf(clang::SourceLocation location) {
  const clang::SourceManager& sources = unit_.sources();
  const clang::SourceLocation written = sources.getFileLoc(location);
  const auto file = sources.getFileEntryRefForID(sources.getFileID(written));
  if (!file) return {};
  auto [path, isNew] = paths_.try_emplace(*file);
  if (isNew) path->second = absolutePath(file->getName());
  return {.file = path->second, .line = sources.getSpellingLineNumber(written)};
}

void DeclarationTable::describe(Declaration& out, const clang::NamedDecl& decl, const Site& site,
                                std::string name) {
  const clang::DeclContext* scope = site.decl->getDeclContext();
  out.parent = site.parent;
  out.access = site.access;
  out.namespaces = knownPathOf(speller_.namespaces.of(scope), api_);
  if (site.parent == nullptr) scope = scope->getEnclosingNamespaceContext();
  out.qualifiedName = speller_.display.prefix(scope) + name;
  out.signature = out.qualifiedName;
  out.name = std::move(name);
  const bool isShadow = llvm::isa<clang::UsingShadowDecl>(site.decl);
  out.position = positionOf(isShadow ? site.decl->getLocation() : decl.getLocation());
  focusOn(out.qualifiedName, out.position);
  out.origin = site.parent != nullptr ? site.parent->origin : originOf(*site.decl);
  out.isNeighbour =
      site.parent != nullptr && site.parent->isNeighbour && !llvm::isa<clang::TagDecl>(decl);
  if (out.origin != Origin::Standard) out.comment = commentOf(decl);
  if (const auto* attribute = decl.getMostRecentDecl()->getAttr<clang::DeprecatedAttr>()) {
    out.deprecation = validUtf8(attribute->getMessage());
  }
}

Leftover& DeclarationTable::leaveOver(const clang::NamedDecl& decl, const Site& site,
                                      ReportKind kind, Skip skip) {
  Leftover& leftover = api_.leftovers.emplace_back();
  const clang::FunctionDecl* function = decl.getAsFunction();
  const bool isConstructor = llvm::isa_and_nonnull<clang::CXXConstructorDecl>(function);
  describe(leftover, decl, site, isConstructor ? site.parent->name : decl.getNameAsString());
  if (function != nullptr)
    leftover.signature = speller_.signatureOf(*function, leftover.qualifiedName);
  leftover.kind = kind;
  leftover.skip = std::move(skip);
  return leftover;
}

}  // namespace cxxtract
