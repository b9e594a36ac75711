#include "extractor/templates/bound_types.h"

#include <clang/Sema/Template.h>
#include <clang/Sema/TemplateDeduction.h>

#include <algorithm>
#include <set>

#include "extractor/declarations/class_layout.h"
#include "extractor/declarations/predicates.h"
#include "model/hierarchy.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

QualType coreOf(QualType type) {
  const clang::Type* core = type.getNonReferenceType()->getPointeeOrArrayElementType();
  return core->getCanonicalTypeUnqualified();
}

size_t shortestAliasOf(const Record& record) {
  size_t length = SIZE_MAX;
  for (const Alias* alias : record.aliases) length = std::min(length, alias->qualifiedName.size());
  return length;
}

/// Null if it has none, or one that depends on other parameters.
clang::TemplateArgument plainDefaultOf(const clang::NamedDecl& parameter) {
  clang::TemplateArgument value;
  if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(&parameter)) {
    value = type->getDefaultArgument().getArgument();
  } else if (const auto* constant = dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter)) {
    value = constant->getDefaultArgument().getArgument();
  }
  return value.isNull() || value.isInstantiationDependent() ? clang::TemplateArgument() : value;
}

std::set<const Declaration*> typesInMethodsOf(const Record& owner) {
  std::set<const Declaration*> types;
  const auto add = [&](const Type* type) {
    types.insert({type->target().record, type->target().enumeration});
  };
  for (const Function* function : owner.functions) {
    if (function->isTried) continue;
    add(function->result);
    for (const Parameter& parameter : function->parameters) add(parameter.type);
  }
  return types;
}

}  // namespace

std::optional<clang::TemplateArgumentListInfo> writtenOut(TranslationUnit& unit,
                                                          const clang::TemplateDecl& pattern,
                                                          const Arguments& arguments) {
  size_t count = arguments.size();
  while (count > 0 && arguments[count - 1].isNull()) --count;
  clang::TemplateArgumentListInfo list(unit.end(), unit.end());
  for (size_t i = 0; i < count; ++i) {
    const clang::TemplateArgument whole =
        arguments[i].isNull() ? plainDefaultOf(*pattern.getTemplateParameters()->getParam(i))
                              : arguments[i];
    if (whole.isNull()) return std::nullopt;
    const bool isPack = whole.getKind() == clang::TemplateArgument::Pack;
    for (const auto& each : isPack ? whole.getPackAsArray() : llvm::ArrayRef(whole)) {
      list.addArgument(unit.sema().getTrivialTemplateArgumentLoc(each, {}, unit.end()));
    }
  }
  return list;
}

const clang::ClassTemplateDecl* templateTakenBy(QualType type) {
  const auto* use = dyn_cast<clang::TemplateSpecializationType>(coreOf(type));
  return llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(
      use != nullptr ? use->getTemplateName().getAsTemplateDecl() : nullptr);
}

BoundTypes::BoundTypes(DeclarationTable& table, std::function<bool(const Declaration&)> isBound)
    : table_(table), isBound_(std::move(isBound)) {
  for (const Record& record : table.api().records) {
    if (record.skip || !record.isComplete || !isBound_(record)) continue;
    if (const auto* specialisation =
            dyn_cast<clang::ClassTemplateSpecializationDecl>(table.stateOf(record).decl)) {
      specialisations_[specialisation->getSpecializedTemplate()->getCanonicalDecl()].push_back(
          candidateFor(record));
    }
    addOwn(record);
  }
  for (auto& [pattern, candidates] : specialisations_) {
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& each) { return shortestAliasOf(*each.record); });
  }
  for (const auto& [decl, enumeration] : table.enums()) {
    if (enumeration->origin == Origin::Own && enumeration->access == Access::Public &&
        !isInternal(enumeration->namespaces) && isBound_(*enumeration)) {
      own_.push_back(
          {enumeration, nullptr,
           table.unit().context().getCanonicalTagType(llvm::cast<clang::TagDecl>(decl))});
    }
  }
  for (const Function& function : table.api().functions) addStandard(function);
}

BoundTypes::Candidate BoundTypes::candidateFor(const Record& record) const {
  return {&record, &record,
          table_.unit().context().getCanonicalTagType(table_.stateOf(record).decl)};
}

void BoundTypes::addOwn(const Record& record) {
  if (record.origin == Origin::Own && record.access == Access::Public && !record.smartPointer &&
      (!isInternal(record.namespaces) || !record.aliases.empty())) {
    own_.push_back(candidateFor(record));
  }
}

void BoundTypes::addStandard(const Function& function) {
  if (function.origin != Origin::Own || function.isTried || !isBound_(function)) return;
  for (const Parameter& parameter : function.parameters) {
    const Record* taken = parameter.type->target().record;
    if (taken != nullptr && taken->origin == Origin::Standard && taken->isComplete &&
        taken->templateName != "std::initializer_list" &&
        std::ranges::count(standard_, taken, &Candidate::record) == 0) {
      standard_.push_back(candidateFor(*taken));
    }
  }
}

std::vector<BoundTypes::Candidate> BoundTypes::nearestTo(const clang::NamedDecl& pattern,
                                                         const Record* owner) const {
  const std::string file = table_.positionOf(pattern.getLocation()).file;
  std::set<const Declaration*> mentioned;
  std::vector<const Record*> family;
  if (owner != nullptr) {
    mentioned = typesInMethodsOf(*owner);
    family = Hierarchy::ancestors(*owner);
  }
  std::vector<std::pair<std::array<bool, 5>, size_t>> order;
  for (const auto& [index, each] : llvm::enumerate(own_)) {
    const Record* record = each.record;
    const auto isBase = [&](const Record* base) { return Hierarchy::isBaseOf(*base, *record); };
    const bool isObscure =
        record != nullptr && record != owner && isSpecialised(*record) && record->aliases.empty();
    order.push_back({{isObscure, record == nullptr || std::ranges::none_of(family, isBase),
                      !mentioned.contains(each.declaration),
                      each.declaration->position.file != file, each.declaration->parent != nullptr},
                     index});
  }
  std::ranges::sort(order);
  std::vector<Candidate> nearest;
  nearest.reserve(order.size());
  for (const auto& [rank, index] : order) nearest.push_back(own_[index]);
  return nearest;
}

bool BoundTypes::hasAll(QualType type, const MemberNames& members) const {
  clang::CXXRecordDecl* decl = type->getAsCXXRecordDecl();
  return llvm::all_of(members, [&](clang::DeclarationName member) {
    return decl != nullptr && decl->hasDefinition() &&
           hasMember(table_.unit(), *decl->getDefinition(), member);
  });
}

std::vector<Arguments> BoundTypes::matches(QualType shape, const clang::TemplateDecl& pattern,
                                           const Record* owner) const {
  TranslationUnit& unit = table_.unit();
  clang::TemplateParameterList* parameters = pattern.getTemplateParameters();
  std::vector<Arguments> found;
  for (const Candidate& each :
       specialisations_.lookup(templateTakenBy(shape)->getCanonicalDecl())) {
    llvm::SmallVector<clang::DeducedTemplateArgument> deduced(parameters->size());
    auto outcome = clang::TemplateDeductionResult::Invalid;
    unit.attempt([&] {
      clang::sema::TemplateDeductionInfo info(unit.end(), parameters->getDepth());
      outcome =
          unit.sema().DeduceTemplateArguments(parameters, {clang::TemplateArgument(coreOf(shape))},
                                              {clang::TemplateArgument(each.type)}, info, deduced,
                                              /*NumberOfArgumentsMustMatch=*/true);
    });
    if (outcome != clang::TemplateDeductionResult::Success) continue;
    found.emplace(each.record == owner ? found.begin() : found.end(), deduced.begin(),
                  deduced.end());
  }
  return found;
}

const clang::CXXRecordDecl* BoundTypes::missingIn(QualType type) const {
  const clang::CXXRecordDecl* decl = coreOf(type)->getAsCXXRecordDecl();
  if (decl == nullptr) return nullptr;
  if (const Record* known = table_.findRecord(*decl); known != nullptr && isBound_(*known)) {
    return nullptr;
  }
  const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(decl);
  const bool isTemplated =
      specialisation != nullptr || decl->getInstantiatedFromMemberClass() != nullptr;
  if (decl->isLocalClass() != nullptr || (isTemplated && table_.originOf(*decl) == Origin::Own)) {
    return decl;
  }
  if (specialisation == nullptr) return nullptr;
  for (const clang::TemplateArgument& whole : specialisation->getTemplateArgs().asArray()) {
    const bool isPack = whole.getKind() == clang::TemplateArgument::Pack;
    for (const auto& each : isPack ? whole.getPackAsArray() : llvm::ArrayRef(whole)) {
      if (each.getKind() != clang::TemplateArgument::Type) continue;
      if (const clang::CXXRecordDecl* missing = missingIn(each.getAsType())) return missing;
    }
  }
  return nullptr;
}

}  // namespace cxxtract
