// Variables and enums.
#include "extractor/declarations/constants.h"
#include "extractor/declarations/declaration_importer.h"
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

Variable& Importer::addVariable(const clang::ValueDecl& decl, const Site& site,
                                clang::QualType type) {
  Variable& variable = api_.variables.emplace_back();
  describe(variable, decl, site, decl.getNameAsString());
  variable.signature = asWritten(type, variable.qualifiedName);
  variable.type = typeOf(type);
  variable.typedefName = typedefNameOf(type);
  variable.expression =
      spelling_.qualifiedName(llvm::isa<clang::UsingShadowDecl>(site.decl) ? *site.decl : decl);
  if (site.parent != nullptr) site.parent->variables.push_back(&variable);
  return variable;
}

Variable* Importer::importVariable(clang::VarDecl& first, const Site& site) {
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
    leaveOver(first, site, ReportKind::Variable,
              doesNotCompile(error ? error->message : "it has no type"));
    return nullptr;
  }
  Variable& variable = addVariable(first, site, type);
  variables_[offer] = &variable;
  if (const auto* specialisation = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&decl)) {
    const auto arguments = specialisation->getTemplateArgs().asArray();
    markUsed(*specialisation->getSpecializedTemplate());
    variable.expression += spelling_.arguments(arguments);
    variable.qualifiedName += display_.arguments(arguments);
    variable.signature = asWritten(type, variable.qualifiedName);
  }
  if (decl.isExternallyVisible() && decl.getTLSKind() == clang::VarDecl::TLS_None &&
      decl.getDefinition() == nullptr && decl.getTemplateInstantiationPattern() == nullptr) {
    variable.symbol = symbols_.getName(&decl);
  }
  const clang::Expr* initialiser = decl.getAnyInitializer();
  if (initialiser != nullptr && type.isConstant(context_) && !type.isVolatileQualified()) {
    unit_.attempt([&] { variable.constant = constantOf(context_, *initialiser, type); });
  }
  return &variable;
}

void Importer::importEnumerator(const clang::EnumConstantDecl& decl, const Site& site) {
  if (!walked_.insert(offerOf(decl, site)).second) return;
  const auto& enumeration = llvm::cast<clang::EnumDecl>(*decl.getDeclContext());
  const clang::QualType type = enumeration.hasNameForLinkage()
                                   ? clang::QualType(context_.getCanonicalTagType(&enumeration))
                                   : plainTypeOf(context_, decl);
  Variable& variable = addVariable(decl, site, type);
  variable.kind = Variable::Kind::Enumerator;
  if (context_.getTypeSize(type) <= 64) variable.constant = bitsOf(decl.getInitVal());
}

Enum& Importer::enumOf(clang::EnumDecl& any) {
  const Site site = siteOf(any);
  if (Enum* known = enums_.lookup(any.getCanonicalDecl())) return *known;
  Enum& out = api_.enums.emplace_back();
  enums_[any.getCanonicalDecl()] = &out;
  // A scoped enum in a template has no enumerators until they are asked for.
  if (any.getInstantiatedFromMemberEnum() != nullptr) {
    unit_.attempt([&] { sema_.RequireCompleteEnumDecl(&any, unit_.end()); });
  }
  const clang::EnumDecl& decl = *any.getDefinitionOrSelf();
  describe(out, decl, site, nameOfTag(decl));
  out.origin = site.parent != nullptr ? site.parent->origin : originOf(decl);
  out.signature = (decl.isScoped() ? "enum class " : "enum ") + out.qualifiedName;
  out.type = typeOf(context_.getCanonicalTagType(&decl));
  out.underlying = typeOf(decl.isComplete() ? decl.getIntegerType().getUnqualifiedType()
                                            : clang::QualType(context_.UnsignedIntTy));
  out.isScoped = decl.isScoped();
  for (const clang::EnumConstantDecl* constant : decl.enumerators()) {
    Enumerator& enumerator = out.enumerators.emplace_back();
    describe(enumerator, *constant, site, constant->getNameAsString());
    enumerator.origin = out.origin;
    enumerator.qualifiedName = enumerator.signature = display_.qualifiedName(*constant);
    enumerator.value = bitsOf(constant->getInitVal());
  }
  return out;
}

}  // namespace cxxtract
