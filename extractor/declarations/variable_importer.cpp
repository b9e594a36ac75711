#include "extractor/declarations/variable_importer.h"

#include "extractor/declarations/constants.h"
#include "extractor/declarations/parameters.h"

namespace cxxtract {
namespace {

/// A constant of an unnamed enum is an int where it fits, as in C.
clang::QualType plainTypeOf(const clang::ASTContext& context, const clang::EnumConstantDecl& decl) {
  const auto& enumeration = llvm::cast<clang::EnumDecl>(*decl.getDeclContext());
  if (enumeration.isFixed()) return enumeration.getIntegerType();
  const bool fits = decl.getInitVal().isRepresentableByInt64() &&
                    std::in_range<std::int32_t>(decl.getInitVal().getExtValue());
  return fits ? context.IntTy : enumeration.getIntegerType();
}

}  // namespace

Variable* VariableImporter::import(clang::VarDecl& first, const Site& site) {
  const Offer offer = offerOf(first, site);
  if (const auto [known, isNew] = variables_.try_emplace(offer); !isNew) return known->second;
  const auto error = unit_.attempt([&] {
    const bool needsValue =
        first.getType().isConstQualified() || first.getType()->isUndeducedType();
    if (needsValue && first.getAnyInitializer() == nullptr &&
        clang::isTemplateInstantiation(first.getTemplateSpecializationKind())) {
      sema_.InstantiateVariableDefinition(unit_.end(), &first);
    }
  });
  // The last declaration may be the first to give an array's length.
  const clang::VarDecl& decl = *first.getMostRecentDecl();
  const clang::QualType type = decl.getType();
  if (error || decl.isInvalidDecl() || type->isUndeducedType()) {
    table_.leaveOver(first, site, ReportKind::Variable,
                     doesNotCompile(error ? error->message : "it has no type"));
    return nullptr;
  }
  Variable& variable = add(first, site, type);
  variables_[offer] = &variable;
  imported_.push_back(&variable);
  if (const auto* specialisation = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl)) {
    const auto arguments = specialisation->getTemplateArgs().asArray();
    table_.markUsed(*specialisation->getSpecializedTemplate());
    variable.expression += speller_.code.arguments(arguments);
    variable.qualifiedName += speller_.display.arguments(arguments);
    variable.signature = speller_.asWritten(type, variable.qualifiedName);
  }
  if (decl.isExternallyVisible() && decl.getTLSKind() == clang::VarDecl::TLS_None &&
      decl.getDefinition() == nullptr && decl.getTemplateInstantiationPattern() == nullptr) {
    variable.symbol = speller_.symbolOf(&decl);
  }
  const clang::Expr* initialiser = decl.getAnyInitializer();
  if (initialiser != nullptr && type.isConstant(context_) && !type.isVolatileQualified()) {
    unit_.attempt([&] { variable.constant = constantOf(context_, *initialiser, type); });
  }
  return &variable;
}

void VariableImporter::importEnumerator(const clang::EnumConstantDecl& decl, const Site& site) {
  if (!enumerators_.insert(offerOf(decl, site)).second) return;
  const auto& enumeration = llvm::cast<clang::EnumDecl>(*decl.getDeclContext());
  const clang::QualType type = enumeration.hasNameForLinkage()
                                   ? clang::QualType(context_.getCanonicalTagType(&enumeration))
                                   : plainTypeOf(context_, decl);
  Variable& variable = add(decl, site, type);
  variable.kind = Variable::Kind::Enumerator;
  if (context_.getTypeSize(type) <= 64) variable.constant = bitsOf(decl.getInitVal());
}

Variable& VariableImporter::add(const clang::ValueDecl& decl, const Site& site,
                                clang::QualType type) {
  Variable& variable = table_.api().variables.emplace_back();
  table_.describe(variable, decl, site, decl.getNameAsString());
  variable.signature = speller_.asWritten(type, variable.qualifiedName);
  variable.type = table_.typeOf(type);
  variable.typedefName = typedefNameOf(type);
  variable.expression =
      speller_.code.qualifiedName(llvm::isa<clang::UsingShadowDecl>(site.decl) ? *site.decl : decl);
  if (site.parent != nullptr) site.parent->variables.push_back(&variable);
  return variable;
}

}  // namespace cxxtract
