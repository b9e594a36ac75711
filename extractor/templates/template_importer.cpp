// Function templates tried with the basic types, and templates that nothing instantiates.
#include <clang/Sema/TemplateDeduction.h>
#include <llvm/ADT/SmallBitVector.h>

#include "extractor/declarations/declaration_importer.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

bool hasDefault(const clang::NamedDecl* parameter) {
  if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(parameter)) {
    return type->hasDefaultArgument();
  }
  if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter)) {
    return value->hasDefaultArgument();
  }
  return llvm::cast<clang::TemplateTemplateParmDecl>(parameter)->hasDefaultArgument();
}

bool isOptional(const clang::NamedDecl* parameter) {
  return parameter->isTemplateParameterPack() || hasDefault(parameter);
}

bool takesOwnTemplate(const clang::FunctionDecl& pattern, const OwnHeaders& own) {
  return llvm::any_of(pattern.parameters(), [&](const clang::ParmVarDecl* parameter) {
    const clang::Type* type =
        parameter->getType().getNonReferenceType()->getPointeeOrArrayElementType();
    const auto* use = dyn_cast<clang::TemplateSpecializationType>(type->getCanonicalTypeInternal());
    const auto* taken = use != nullptr ? use->getTemplateName().getAsTemplateDecl() : nullptr;
    return taken != nullptr && own.contains(taken->getLocation());
  });
}

/// Whether the basic types could give a function that the template's author meant.
bool suitsBasicTypes(const clang::FunctionDecl& pattern, const OwnHeaders& own) {
  if (const auto* conversion = dyn_cast<clang::CXXConversionDecl>(&pattern)) {
    return conversion->getConversionType()->isTemplateTypeParmType();
  }
  if (takesOwnTemplate(pattern, own)) return false;
  if (!pattern.isOverloadedOperator() || pattern.isCXXClassMember()) return true;
  return llvm::any_of(pattern.parameters(), [](const clang::ParmVarDecl* operand) {
    const QualType type = operand->getType().getNonReferenceType();
    return !type->isDependentType() && type->isOverloadableType();
  });
}

std::string adviceFor(const clang::Decl& decl, const std::string& name) {
  if (decl.getAsFunction() != nullptr) {
    return "Bind a specialisation with --instantiate '" + name + "<TYPES>' or '" + name +
           "(ARGUMENT TYPES)'.";
  }
  if (llvm::isa<clang::ConceptDecl>(decl)) return "A concept exists only for the C++ compiler.";
  return "Bind a specialisation with --instantiate '" + name + "<ARGUMENTS>'.";
}

}  // namespace

void Importer::noteTemplate(clang::NamedDecl& decl, const Site& site) {
  if (llvm::isa_and_nonnull<clang::CXXDeductionGuideDecl>(decl.getAsFunction()) ||
      !walked_.insert(offerOf(decl, site)).second) {
    return;
  }
  Template& noted = templates_[decl.getCanonicalDecl()];
  if (noted.site.decl == nullptr) noted.site = site;
  if (auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(&decl)) {
    if (pattern->getTemplatedDecl()->isOverloadedOperator()) indexOperator(*pattern);
    untried_[site.parent].emplace_back(pattern, site);
  }
}

void Importer::markUsed(const clang::Decl& pattern) {
  templates_[pattern.getCanonicalDecl()].isUsed = true;
}

void Importer::tryTemplates(const Record* parent) {
  for (const auto& [pattern, site] : std::exchange(untried_[parent], {})) {
    const bool isDeducedOperator = pattern->getTemplatedDecl()->isOverloadedOperator() &&
                                   templates_[pattern->getCanonicalDecl()].isUsed &&
                                   parent != nullptr && isSpecialised(*parent);
    const bool isOffered =
        parent != nullptr || !isInternal(namespaces_.of(site.decl->getDeclContext()));
    if (isOffered && !isDeducedOperator) tryTemplate(*pattern, site);
  }
}

void Importer::tryTemplate(clang::FunctionTemplateDecl& pattern, const Site& site) {
  const auto parameters = pattern.getMostRecentDecl()->getTemplateParameters()->asArray();
  const clang::NamedDecl* first = parameters.front();
  if (tryLikelyTypes(pattern, site)) return;
  if (!llvm::all_of(parameters.drop_front(), isOptional)) return;
  const bool isChoice = llvm::isa<clang::TemplateTypeParmDecl>(first) &&
                        !first->isTemplateParameterPack() && first->getIdentifier() != nullptr &&
                        (!hasDefault(first) || parameters.size() == 1);
  if (isOptional(first)) {
    clang::TemplateArgumentListInfo none;
    importGuess(substitute(pattern, none), site);
  }
  if (!isChoice || !suitsBasicTypes(*pattern.getTemplatedDecl(), own_)) return;
  for (const QualType type : basicTypes()) {
    clang::TemplateArgumentListInfo arguments;
    arguments.addArgument(sema_.getTrivialTemplateArgumentLoc(type, {}, unit_.end()));
    importGuess(substitute(pattern, arguments), site);
  }
}

clang::FunctionDecl* Importer::substitute(clang::FunctionTemplateDecl& pattern,
                                          clang::TemplateArgumentListInfo& arguments) {
  clang::FunctionDecl* specialisation = nullptr;
  auto outcome = clang::TemplateDeductionResult::Invalid;
  const auto error = unit_.attempt([&] {
    clang::sema::TemplateDeductionInfo info(unit_.end());
    outcome = sema_.DeduceTemplateArguments(pattern.getMostRecentDecl(), &arguments, specialisation,
                                            info);
  });
  if (error || outcome != clang::TemplateDeductionResult::Success) return nullptr;
  argumentsGiven_.try_emplace(specialisation, arguments.size());
  return specialisation;
}

Function* Importer::importGuess(clang::FunctionDecl* specialisation, Site site) {
  if (specialisation == nullptr || specialisation->isDeleted() ||
      functions_.contains(offerOf(*specialisation, site))) {
    return nullptr;
  }
  const bool isDeduced = countExplicitArguments(*specialisation) == 0;
  const bool isUnreachable = isDeduced ? overloads_.contains(overloadKey(*specialisation, site))
                                       : llvm::isa<clang::CXXConstructorDecl>(specialisation);
  if (isUnreachable || settle(*specialisation)) return nullptr;
  Function* function = importFunction(*specialisation, site);
  if (function != nullptr) function->isTried = true;
  return function;
}

/// How many leading arguments a call must write out to select this specialisation.
size_t Importer::countExplicitArguments(const clang::FunctionDecl& decl) const {
  if (llvm::isa<clang::CXXConversionDecl>(decl)) return 0;
  const clang::FunctionTemplateDecl& pattern = *decl.getPrimaryTemplate();
  llvm::SmallBitVector deduced;
  clang::Sema::MarkDeducedTemplateParameters(context_, &pattern, deduced);
  const auto arguments = decl.getTemplateSpecializationArgs()->asArray();
  size_t count = std::min(arguments.size(), argumentsGiven_.lookup_or(&decl, arguments.size()));
  for (; count > 0; --count) {
    const clang::TemplateArgument& last = arguments[count - 1];
    const clang::NamedDecl* parameter = pattern.getTemplateParameters()->getParam(count - 1);
    const bool isEmptyPack =
        last.getKind() == clang::TemplateArgument::Pack && last.pack_size() == 0;
    // A parameter with a default and no name is there for SFINAE.
    const bool isImplied =
        hasDefault(parameter) &&
        (parameter->getIdentifier() == nullptr || isDefaultArgument(pattern, arguments, count - 1));
    if (!deduced[count - 1] && !isEmptyPack && !isImplied) break;
  }
  return count;
}

void Importer::describeSpecialisation(Function& out, const clang::FunctionDecl& decl) {
  const auto arguments = decl.getTemplateSpecializationArgs()->asArray();
  const size_t count = countExplicitArguments(decl);
  markUsed(*decl.getPrimaryTemplate());
  out.templateArguments = argumentsOf(*decl.getPrimaryTemplate(), arguments);
  out.isDeduced = count == 0;
  if (out.isDeduced) return;
  // A default that is computed from the other arguments is no part of the name.
  const auto parameters = decl.getPrimaryTemplate()->getTemplateParameters()->asArray();
  for (size_t i = 0; i < parameters.size() && !parameters[i]->isTemplateParameterPack(); ++i) {
    if (i >= count) out.templateArguments[i].isDefault = hasDefault(parameters[i]);
  }
  out.callee +=
      (decl.isOverloadedOperator() ? " " : "") + spelling_.arguments(arguments.take_front(count));
  out.signature =
      signatureOf(decl, out.qualifiedName + display_.arguments(arguments.take_front(count)));
}

const std::vector<QualType>& Importer::basicTypes() {
  if (!basicTypes_.empty()) return basicTypes_;
  basicTypes_ = {context_.BoolTy, context_.IntTy, context_.getIntTypeForBitwidth(64, 1),
                 context_.DoubleTy};
  // Something that needs the complete class, which <iosfwd> does not give.
  const std::string usesString = "::std::string()";
  if (snippets_.probe(usesString) == nullptr) unit_.append("#include <string>\n");
  if (const clang::Expr* text = snippets_.probe(usesString)) basicTypes_.push_back(text->getType());
  return basicTypes_;
}

void Importer::leaveUnusedTemplates() {
  for (const auto& [decl, noted] : templates_) {
    if (noted.isUsed || noted.site.decl == nullptr || noted.site.access != Access::Public) continue;
    Leftover& leftover =
        leaveOver(llvm::cast<clang::NamedDecl>(*decl), noted.site, ReportKind::Template, {});
    const clang::FunctionDecl* function = decl->getAsFunction();
    leftover.skip = function != nullptr ? whyUncallable(*function) : std::nullopt;
    if (!leftover.skip)
      leftover.skip = {.reason = SkipReason::Uninstantiated,
                       .detail = adviceFor(*decl, leftover.qualifiedName)};
  }
}

}  // namespace cxxtract
