#include "extractor/declarations/declaration_importer.h"

#include <clang/AST/DeclFriend.h>

#include <utility>

#include "extractor/declarations/oversized.h"

namespace cxxtract {

using llvm::dyn_cast;
using llvm::isa;

Importer::Importer(TranslationUnit& unit, const ExtractOptions& options)
    : unit_(unit),
      options_(options),
      context_(unit.context()),
      sema_(unit.sema()),
      snippets_(unit),
      macroCheck_(unit.preprocessor()),
      own_(unit, options.ownHeaders),
      namespaces_(*context_.getTranslationUnitDecl()),
      spelling_(context_, namespaces_, TypePrinter::Reader::Compiler),
      display_(context_, namespaces_, TypePrinter::Reader::Person),
      symbols_(context_),
      mangler_(context_.createMangleContext()),
      selection_(api_, options, [this](const Record& record) { expand(record); }) {}

Api Importer::run() {
  api_.compilation = unit_.compilation();
  api_.filesRead = unit_.filesRead();
  importScope(*context_.getTranslationUnitDecl());
  for (const std::string& request : options_.instantiations) instantiate(request);
  importMacros();
  tryTemplates(nullptr);
  selection_.gather();
  deduceUpcasts();
  finishRecords();
  measureTypes();
  linkOverrides();
  leaveUnusedTemplates();
  hideMacros();
  selection_.skipTheRest();
  skipOversized(api_);
  return std::move(api_);
}

Importer::Offer Importer::offerOf(const clang::Decl& decl, const Site& site) {
  return {decl.getCanonicalDecl(),
          site.decl->getDeclContext()->getRedeclContext()->getPrimaryContext()};
}

void Importer::importScope(const clang::DeclContext& scope) {
  for (clang::Decl* decl : llvm::to_vector(scope.decls())) {
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(decl)) {
      importScope(*llvm::cast<clang::DeclContext>(decl));
      continue;
    }
    auto* named = dyn_cast<clang::NamedDecl>(decl);
    if (named == nullptr || !own_.contains(decl->getLocation())) continue;
    if (!decl->getDeclContext()->getRedeclContext()->isFileContext()) {
      importMemberSpecialisation(*decl);
      continue;
    }
    if (decl->isImplicit() && !isa<clang::UsingShadowDecl, clang::IndirectFieldDecl>(decl))
      continue;
    const Site site{.decl = named};
    if (originOf(*named) != Origin::Standard) {
      importDeclaration(*named, site);
    } else if (named->isCanonicalDecl() && named->getDeclName()) {
      leaveOver(*named, site,
                isa<clang::FunctionDecl>(named) ? ReportKind::Function : ReportKind::Template,
                {.reason = SkipReason::StandardExtension,
                 .detail = "It extends namespace std, for the standard library's own use. Call it "
                           "from an inline function in a header of yours to reach it."});
    }
  }
}

/// Of what is defined outside its class, only `template <> T Node::as<T>()` is news to that class.
void Importer::importMemberSpecialisation(clang::Decl& decl) {
  auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method == nullptr || method->getPrimaryTemplate() == nullptr ||
      method->getPrimaryTemplate()->getAccess() != clang::AS_public)
    return;
  const Site site = siteOf(*method);
  if (site.parent->origin == Origin::Own) importFunction(*method, site);
}

void Importer::importDeclaration(clang::NamedDecl& decl, const Site& site) {
  if (decl.isInvalidDecl() || isa<clang::CXXDeductionGuideDecl, clang::CXXDestructorDecl>(decl)) {
    return;
  }
  if (auto* shadow = dyn_cast<clang::UsingShadowDecl>(&decl)) {
    importUsing(*shadow, site);
  } else if (isa<clang::TemplateDecl>(decl)) {
    noteTemplate(decl, site);
  } else if (decl.isTemplated()) {
    return;  // a partial specialisation, which its template stands for
  } else if (auto* tag = dyn_cast<clang::TagDecl>(&decl)) {
    importTag(*tag, site);
  } else if (auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
    importFunction(*function, site);
  } else if (auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
    if (variable->getIdentifier() != nullptr) importVariable(*variable, site);
  } else if (const auto* constant = dyn_cast<clang::EnumConstantDecl>(&decl)) {
    importEnumerator(*constant, site);
  } else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&decl)) {
    if (walked_.insert(offerOf(decl, site)).second) {
      importAlias(site, context_.getTypeDeclType(static_cast<const clang::TypeDecl*>(alias)));
    }
  } else if (isa<clang::FieldDecl, clang::IndirectFieldDecl>(decl) && site.parent != nullptr) {
    importField(llvm::cast<clang::ValueDecl>(decl), site);
  } else if (isa<clang::IndirectFieldDecl, clang::BindingDecl>(decl)) {
    const auto& value = llvm::cast<clang::ValueDecl>(decl);
    addVariable(value, site, value.getType());
  }
}

void Importer::importTag(clang::TagDecl& tag, const Site& site) {
  if (!walked_.insert(offerOf(tag, site)).second) return;
  auto* enumeration = dyn_cast<clang::EnumDecl>(&tag);
  if (enumeration != nullptr && !tag.hasNameForLinkage()) {
    for (const clang::EnumConstantDecl* constant : enumeration->enumerators()) {
      importEnumerator(
          *constant,
          {.decl = &tag, .parent = unit_.isCxx() ? site.parent : nullptr, .access = site.access});
    }
  }
  if (nameOfTag(tag).empty()) {
    if (enumeration != nullptr || site.parent == nullptr) return;
    // The types that an anonymous member defines belong to the class around it.
    for (clang::Decl* inner : tag.decls()) {
      if (auto* nested = dyn_cast<clang::TagDecl>(inner)) importTag(*nested, siteOf(*nested));
    }
  } else if (enumeration != nullptr) {
    enumOf(*enumeration);
  } else if (const Record& record = recordOf(llvm::cast<clang::RecordDecl>(tag));
             record.origin == Origin::Own && site.access == Access::Public &&
             (site.parent == nullptr || !isSpecialised(*site.parent))) {
    selection_.offer(record);
    if (!isSpecialised(record)) importMembers(states_.at(&record));
  }
}

void Importer::importUsing(clang::UsingShadowDecl& shadow, const Site& site) {
  clang::NamedDecl& target = *shadow.getTargetDecl();
  const bool isField = isa<clang::FieldDecl, clang::IndirectFieldDecl>(target);
  if (const auto* type = dyn_cast<clang::TypeDecl>(&target)) {
    if (walked_.insert(offerOf(target, site)).second) {
      importAlias(site, context_.getTypeDeclType(type));
    }
  } else if (isField && site.parent != nullptr) {
    importInheritedField(llvm::cast<clang::ValueDecl>(target), site);
  } else if (site.parent != nullptr || originOf(target) == Origin::Own) {
    importDeclaration(target, site);
  } else if (walked_.insert(offerOf(*shadow.getIntroducer(), site)).second) {
    leaveOver(target, site,
              isa<clang::TemplateDecl>(target) ? ReportKind::Template : ReportKind::Function,
              {.reason = SkipReason::Foreign,
               .detail = "It re-exports " + display_.qualifiedName(target) +
                         " of another library. Name that header in --headers to bind it."});
  }
}

void Importer::importAlias(const Site& site, clang::QualType type) {
  // A template's member typedefs (`type`, `reference`) say nothing that its members do not.
  if (site.access != Access::Public || (site.parent != nullptr && isSpecialised(*site.parent))) {
    return;
  }
  const Type* aliased = typeOf(type);
  Alias& alias = api_.aliases.emplace_back();
  describe(alias, *site.decl, site, site.decl->getNameAsString());
  alias.type = aliased;
  alias.signature = "using " + alias.qualifiedName + " = " + aliased->display;
  if (aliased->is(Type::Kind::Record) && !aliased->isConst && !isInternal(alias.namespaces)) {
    states_.at(aliased->record).record->aliases.push_back(&alias);
  }
}

}  // namespace cxxtract
