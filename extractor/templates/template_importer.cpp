#include "extractor/templates/template_importer.h"

#include <clang/Sema/TemplateDeduction.h>

#include "extractor/declarations/predicates.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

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
  if (pattern.hasCXXExplicitFunctionObjectParameter() &&
      pattern.getParamDecl(0)->getType()->isDependentType()) {
    return false;
  }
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

void TemplateImporter::specialiseFreeTemplates() {
  indexNewTemplates();
  tryTemplates(nullptr);
}

void TemplateImporter::specialiseFor(const Record& record) {
  indexNewTemplates();
  deduceOperators(llvm::cast<clang::CXXRecordDecl>(*table_.stateOf(record).decl), record);
  tryTemplates(&record);
}

/// Each class that is expanded brings its member templates and friends.
void TemplateImporter::indexNewTemplates() {
  while (indexed_ < table_.templates().size()) {
    const auto& [decl, site] = table_.templates()[indexed_++];
    firstSites_.try_emplace(decl->getCanonicalDecl(), site);
    if (auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(decl)) {
      if (pattern->getTemplatedDecl()->isOverloadedOperator()) indexOperator(*pattern);
      untried_[site.parent].emplace_back(pattern, site);
    }
  }
}

void TemplateImporter::tryTemplates(const Record* parent) {
  for (const auto& [pattern, site] : std::exchange(untried_[parent], {})) {
    const bool isDeducedOperator = pattern->getTemplatedDecl()->isOverloadedOperator() &&
                                   table_.isUsed(*pattern) && parent != nullptr &&
                                   isSpecialised(*parent);
    const bool isOffered =
        parent != nullptr || !isInternal(speller_.namespaces.of(site.decl->getDeclContext()));
    if (isOffered && !isDeducedOperator) tryTemplate(*pattern, site);
  }
}

void TemplateImporter::tryTemplate(clang::FunctionTemplateDecl& pattern, const Site& site) {
  const auto parameters = pattern.getMostRecentDecl()->getTemplateParameters()->asArray();
  const clang::NamedDecl* first = parameters.front();
  if (tryLikelyTypes(pattern, site)) return;
  if (!llvm::all_of(parameters.drop_front(), isOptional)) return;
  const bool isChoice = llvm::isa<clang::TemplateTypeParmDecl>(first) &&
                        !first->isTemplateParameterPack() && first->getIdentifier() != nullptr &&
                        (!hasDefault(first) || parameters.size() == 1);
  if (isOptional(first)) {
    clang::TemplateArgumentListInfo none;
    functions_.importGuess(substitute(pattern, none), site);
  }
  if (!isChoice || !suitsBasicTypes(*pattern.getTemplatedDecl(), table_.own())) return;
  for (const QualType type : basicTypes()) {
    clang::TemplateArgumentListInfo arguments;
    arguments.addArgument(sema_.getTrivialTemplateArgumentLoc(type, {}, unit_.end()));
    functions_.importGuess(substitute(pattern, arguments), site);
  }
}

clang::FunctionDecl* TemplateImporter::substitute(clang::FunctionTemplateDecl& pattern,
                                                  clang::TemplateArgumentListInfo& arguments) {
  clang::FunctionDecl* specialisation = nullptr;
  auto outcome = clang::TemplateDeductionResult::Invalid;
  const auto error = unit_.attempt([&] {
    clang::sema::TemplateDeductionInfo info(unit_.end());
    outcome = sema_.DeduceTemplateArguments(pattern.getMostRecentDecl(), &arguments, specialisation,
                                            info);
  });
  if (error || outcome != clang::TemplateDeductionResult::Success) return nullptr;
  functions_.noteArgumentsGiven(*specialisation, arguments.size());
  return specialisation;
}

const std::vector<QualType>& TemplateImporter::basicTypes() {
  if (!basicTypes_.empty()) return basicTypes_;
  basicTypes_ = {context_.BoolTy, context_.IntTy, context_.getIntTypeForBitwidth(64, 1),
                 context_.DoubleTy};
  // Something that needs the complete class, which <iosfwd> does not give.
  const std::string usesString = "::std::string()";
  if (snippets_.probe(usesString) == nullptr) unit_.append("#include <string>\n");
  if (const clang::Expr* text = snippets_.probe(usesString)) basicTypes_.push_back(text->getType());
  return basicTypes_;
}

bool TemplateImporter::confirm(const Function& function) {
  if (!function.isTried || function.isInferred || function.skip ||
      !confirmed_.insert(&function).second) {
    return !function.isTried || !function.skip;
  }
  const FunctionImporter::Guess guess = functions_.guesses().lookup(&function);
  if (guess.decl == nullptr) return true;
  std::optional<std::string> failure = check_.failureOf(*guess.decl, GuessCheck::Effort::Glance);
  // The stub's call may reach another overload, which does compile.
  if (failure && function.isDeduced) {
    if (clang::FunctionDecl* callee = check_.calleeFor(*guess.decl, guess.site)) {
      failure = check_.failureOf(*callee, GuessCheck::Effort::Glance);
    }
  }
  if (failure) guess.function->skip = doesNotCompile(*failure);
  return !failure;
}

void TemplateImporter::leaveUnusedTemplates() {
  indexNewTemplates();
  llvm::DenseMap<const clang::Decl*, std::vector<Function*>> guessesOf;
  llvm::DenseSet<const clang::Decl*> certain;
  for (const auto& [offer, function] : functions_.byOffer()) {
    const auto* pattern = llvm::cast<clang::FunctionDecl>(offer.first)->getPrimaryTemplate();
    if (pattern == nullptr || function == nullptr) continue;
    guessesOf[pattern->getCanonicalDecl()].push_back(function);
    if (!function->isTried) certain.insert(pattern->getCanonicalDecl());
  }
  for (const auto& [decl, site] : firstSites_) {
    const bool isCutShort = cutShort_.contains(decl);
    const bool isCertain = guessesOf.contains(decl) ? certain.contains(decl) : table_.isUsed(*decl);
    if ((isCertain && !isCutShort) || site.access != Access::Public) continue;
    Leftover& leftover =
        table_.leaveOver(llvm::cast<clang::NamedDecl>(*decl), site, ReportKind::Template, {});
    const clang::FunctionDecl* function = decl->getAsFunction();
    leftover.skip = function != nullptr ? whyUncallable(*function) : std::nullopt;
    if (!leftover.skip) {
      leftover.skip = {.reason = SkipReason::Uninstantiated,
                       .detail = (isCutShort ? "More types may fit it than are bound. " : "") +
                                 adviceFor(*decl, leftover.qualifiedName)};
    }
    if (isCutShort) continue;
    for (Function* guess : guessesOf.lookup(decl)) guess->pattern = &leftover;
  }
}

}  // namespace cxxtract
