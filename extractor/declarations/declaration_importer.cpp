#include "extractor/declarations/declaration_importer.h"

#include "extractor/declarations/class_layout.h"
#include "extractor/declarations/equality.h"
#include "extractor/declarations/fields.h"
#include "extractor/declarations/parameters.h"
#include "extractor/declarations/predicates.h"

namespace cxxtract {

using llvm::dyn_cast;
using llvm::isa;

void DeclarationImporter::importHeaders() { importScope(*context_.getTranslationUnitDecl()); }

void DeclarationImporter::finish() {
  // Classes that nothing needs still tell what an object can point at. Each may mention more.
  const std::deque<Record>& records = table_.api().records;
  for (size_t next = 0; next < records.size();) layOut(table_, table_.stateOf(records[next++]));
  table_.measureTypes();
  functions_.linkOverrides();
  findComparedFields(table_, snippets_);
}

void DeclarationImporter::importScope(const clang::DeclContext& scope) {
  for (clang::Decl* decl : llvm::to_vector(scope.decls())) {
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl)) {
      importScope(*llvm::cast<clang::DeclContext>(decl));
      continue;
    }
    auto* named = dyn_cast<clang::NamedDecl>(decl);
    if (named == nullptr || !table_.own().contains(decl->getLocation())) continue;
    if (!decl->getDeclContext()->getRedeclContext()->isFileContext()) {
      importMemberSpecialisation(*decl);
      continue;
    }
    if (decl->isImplicit() && !isa<clang::UsingShadowDecl, clang::IndirectFieldDecl>(decl))
      continue;
    const Site site{.decl = named};
    if (table_.originOf(*named) != Origin::Standard) {
      importDeclaration(*named, site);
    } else if (named->isCanonicalDecl() && named->getDeclName()) {
      table_.leaveOver(
          *named, site,
          isa<clang::FunctionDecl>(named) ? ReportKind::Function : ReportKind::Template,
          {.reason = SkipReason::StandardExtension,
           .detail = "It extends namespace std, for the standard library's own use. Call it "
                     "from an inline function in a header of yours to reach it."});
    }
  }
}

/// Of what is defined outside its class, only `template <> T Node::as<T>()` is news to that class.
void DeclarationImporter::importMemberSpecialisation(clang::Decl& decl) {
  auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method == nullptr || method->getPrimaryTemplate() == nullptr ||
      method->getPrimaryTemplate()->getAccess() != clang::AS_public)
    return;
  const Site site = table_.siteOf(*method);
  if (site.parent->origin == Origin::Own) functions_.import(*method, site);
}

void DeclarationImporter::importDeclaration(clang::NamedDecl& decl, const Site& site) {
  if (decl.isInvalidDecl() || isa<clang::CXXDeductionGuideDecl, clang::CXXDestructorDecl>(decl)) {
    return;
  }
  if (auto* shadow = dyn_cast<clang::UsingShadowDecl>(&decl)) {
    importUsing(*shadow, site);
  } else if (isa<clang::TemplateDecl>(decl)) {
    const bool isGuide = llvm::isa_and_nonnull<clang::CXXDeductionGuideDecl>(decl.getAsFunction());
    if (!isGuide && isFirstVisit(decl, site)) table_.addTemplate({&decl, site});
  } else if (decl.isTemplated()) {
    return;  // a partial specialisation, which its template stands for
  } else if (auto* tag = dyn_cast<clang::TagDecl>(&decl)) {
    importTag(*tag, site);
  } else if (auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
    functions_.import(*function, site);
  } else if (auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
    if (variable->getIdentifier() != nullptr) variables_.import(*variable, site);
  } else if (const auto* constant = dyn_cast<clang::EnumConstantDecl>(&decl)) {
    variables_.importEnumerator(*constant, site);
  } else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&decl)) {
    if (isFirstVisit(decl, site)) {
      importAlias(site, context_.getTypeDeclType(static_cast<const clang::TypeDecl*>(alias)));
    }
  } else if (isa<clang::FieldDecl, clang::IndirectFieldDecl>(decl) && site.parent != nullptr) {
    importField(table_, llvm::cast<clang::ValueDecl>(decl), site);
  } else if (isa<clang::IndirectFieldDecl, clang::BindingDecl>(decl)) {
    const auto& value = llvm::cast<clang::ValueDecl>(decl);
    variables_.add(value, site, value.getType());
  }
}

void DeclarationImporter::importTag(clang::TagDecl& tag, const Site& site) {
  if (!isFirstVisit(tag, site)) return;
  auto* enumeration = dyn_cast<clang::EnumDecl>(&tag);
  if (enumeration != nullptr && !tag.hasNameForLinkage()) {
    for (const clang::EnumConstantDecl* constant : enumeration->enumerators()) {
      variables_.importEnumerator(
          *constant,
          {.decl = &tag, .parent = unit_.isCxx() ? site.parent : nullptr, .access = site.access});
    }
  }
  if (nameOfTag(tag).empty()) {
    if (enumeration != nullptr || site.parent == nullptr) return;
    // The types that an anonymous member defines belong to the class around it.
    for (clang::Decl* inner : tag.decls()) {
      if (auto* nested = dyn_cast<clang::TagDecl>(inner))
        importTag(*nested, table_.siteOf(*nested));
    }
  } else if (enumeration != nullptr) {
    table_.enumOf(*enumeration);
  } else if (const Record& record = table_.recordOf(llvm::cast<clang::RecordDecl>(tag));
             record.origin == Origin::Own && site.access == Access::Public &&
             (site.parent == nullptr || !isSpecialised(*site.parent))) {
    declaredClasses_.insert(&record);
    if (!isSpecialised(record)) importMembers(table_.stateOf(record));
  }
}

void DeclarationImporter::importUsing(clang::UsingShadowDecl& shadow, const Site& site) {
  clang::NamedDecl& target = *shadow.getTargetDecl();
  const bool isField = isa<clang::FieldDecl, clang::IndirectFieldDecl>(target);
  if (const auto* type = dyn_cast<clang::TypeDecl>(&target)) {
    if (isFirstVisit(target, site)) {
      importAlias(site, context_.getTypeDeclType(type));
    }
  } else if (isField && site.parent != nullptr) {
    importInheritedField(table_, llvm::cast<clang::ValueDecl>(target), site);
  } else if (site.parent != nullptr || table_.originOf(target) == Origin::Own) {
    importDeclaration(target, site);
  } else if (isFirstVisit(*shadow.getIntroducer(), site)) {
    table_.leaveOver(target, site,
                     isa<clang::TemplateDecl>(target) ? ReportKind::Template : ReportKind::Function,
                     {.reason = SkipReason::Foreign,
                      .detail = "It re-exports " + speller_.display.qualifiedName(target) +
                                " of another library. Name that header in --headers to bind it."});
  }
}

void DeclarationImporter::importAlias(const Site& site, clang::QualType type) {
  // A template's member typedefs (`type`, `reference`) say nothing that its members do not.
  if (site.access != Access::Public || (site.parent != nullptr && isSpecialised(*site.parent))) {
    return;
  }
  const Type* aliased = table_.typeOf(type);
  Alias& alias = table_.api().aliases.emplace_back();
  table_.describe(alias, *site.decl, site, site.decl->getNameAsString());
  alias.type = aliased;
  if (const auto* written = llvm::dyn_cast<clang::TypedefNameDecl>(site.decl)) {
    alias.callbackParameterNames = callbackParameterNames(written->getTypeSourceInfo());
  }
  alias.signature = "using " + alias.qualifiedName + " = " + aliased->display;
  if (aliased->is(Type::Kind::Record) && !aliased->isConst && !isInternal(alias.namespaces)) {
    table_.stateOf(*aliased->record).record->aliases.push_back(&alias);
  }
}

}  // namespace cxxtract
