#include "extractor/selection/selection.h"

#include <algorithm>

#include "extractor/declarations/predicates.h"

namespace cxxtract {
namespace {

constexpr size_t kMaxDepth = ClassQueue::kMaxDepth;

const Record* firstOwnOperand(const Function& function) {
  for (const Parameter& parameter : function.parameters) {
    const Type& type = parameter.type->target();
    if (type.is(Type::Kind::Record) && type.record->origin == Origin::Own) return type.record;
  }
  return nullptr;
}

}  // namespace

void Selection::require(const Type& type) {
  need(&type, 0);
  const Record* record = type.target().record;
  if (record == nullptr || record->skip) return;
  // Whoever asks for Solver<Matrix> has to make a Matrix.
  for (const TemplateArgument& argument : record->templateArguments) {
    if (argument.type != nullptr && !argument.isDefault) require(*argument.type);
  }
}

void Selection::gather(const std::unordered_set<const Record*>& declared) {
  attachOperators();
  gatherRoots(declared);
  drain(0);
  gatherAliases();
  drain(kMaxDepth + 1);
  for (const Function* function : std::vector(operators_[nullptr])) {
    const auto isKeptEnum = [&](const Parameter& operand) {
      return kept_.contains(operand.type->target().enumeration);
    };
    if (std::ranges::any_of(function->parameters, isKeptEnum)) need(*function, 0);
  }
  drain(kMaxDepth + 1);
}

void Selection::admit(const Declaration& declaration, const std::vector<const Type*>& types) {
  if (!keep(declaration)) return;
  for (const Type* type : types) need(type, 0);
  drain(kMaxDepth + 1);
}

bool Selection::wants(const Declaration& pattern) {
  return !filter_.isExcluded(pattern) &&
         (whole_.contains(pattern.parent) ||
          (filter_.isRoot(pattern) && (pattern.parent == nullptr || isKept(*pattern.parent))));
}

void Selection::admitInferred(const Function& function) {
  need(function, 0);
  drain(kMaxDepth + 1);
}

void Selection::admitInferred(const Record& record) {
  need(record, 1);
  drain(kMaxDepth + 1);
}

void Selection::gatherAliases() {
  // By index: expanding a class adds its aliases.
  for (size_t next = 0; next < api_.aliases.size();) {
    const Alias& alias = api_.aliases[next++];
    if (!filter_.isRoot(alias)) continue;
    const Record* record = alias.type->record;
    const bool isAffordable = mentions_ <= kAliasMentions || filter_.hasIncludes();
    if (isAffordable || record == nullptr || record->origin != Origin::Own ||
        !isSpecialised(*record)) {
      needValue(alias, 0);
      drain(0);
    } else {
      cutOff_.insert(record);
    }
  }
}

/// Visits the pending classes up to a depth, always the shallowest first.
void Selection::drain(size_t deepest) {
  while (const std::optional<ClassQueue::Entry> entry = pending_.pop(deepest)) {
    const Record& record = *entry->record;
    const size_t depth = entry->depth;
    const bool isOverBudget = depth > 0 && !hasRoom();
    if (record.origin == Origin::Own && (depth > kMaxDepth || isOverBudget)) {
      cutOff_.insert(&record);
    } else {
      visit(record, depth);
    }
  }
}

void Selection::gatherRoots(const std::unordered_set<const Record*>& declared) {
  std::vector<const Record*> inPart;
  const auto isFreeRoot = [&](const Declaration& declaration) {
    if (!filter_.isRoot(declaration)) return false;
    if (declaration.parent != nullptr && filter_.hasIncludes()) {
      inPart.push_back(declaration.parent);
    }
    return declaration.parent == nullptr;
  };
  for (const Record& record : api_.records) {
    const bool isCandidate = declared.contains(&record) || filter_.hasIncludes();
    if (isCandidate && filter_.isRoot(record)) need(record, 0);
    if (filter_.isTemplateMatch(record)) need(record, 0);
  }

  for (const Enum& enumeration : api_.enums) {
    const auto isRootConstant = [&](const Enumerator& constant) {
      return filter_.isRoot(constant);
    };
    if (filter_.isRoot(enumeration) ||
        std::ranges::any_of(enumeration.enumerators, isRootConstant)) {
      keep(enumeration);
    }
  }
  for (const Function& function : api_.functions) {
    if (function.isRequested && function.parent != nullptr) inPart.push_back(function.parent);
    if (function.isRequested || isFreeRoot(function)) need(function, 0);
  }
  for (const Variable& variable : api_.variables) {
    if (isFreeRoot(variable)) needValue(variable, 0);
  }

  for (const Field& field : api_.fields) isFreeRoot(field);
  std::unordered_set<const Record*> visited;
  for (const Record* record : inPart) {
    if (!visited.insert(record).second || filter_.isExcludedClass(*record) || !keep(*record))
      continue;
    expand_(*record);
    visitMembers(*record, 0, /*isWhole=*/false);
  }
}

bool Selection::keep(const Declaration& declaration) {
  if (filter_.isExcluded(declaration) ||
      (declaration.parent != nullptr && filter_.isExcludedClass(*declaration.parent))) {
    return false;
  }
  for (const Declaration* each = &declaration; each != nullptr && kept_.insert(each).second;) {
    each = each->parent;
  }
  return true;
}

void Selection::need(const Function& function, size_t depth) {
  if (!keep(function) || !confirm_(function)) return;
  // What a guessed specialisation mentions comes after everything that the headers ask for.
  if (function.isTried && function.operatorSymbol.empty()) depth += kMaxDepth;
  need(function.result, depth);
  for (const Parameter& parameter : function.parameters) need(parameter.type, depth);
}

void Selection::need(const Type* type, size_t depth) {
  for (; type != nullptr; type = type->inner) {
    if (type->record != nullptr) need(*type->record, depth);
    if (type->enumeration != nullptr) keep(*type->enumeration);
    for (const Type* parameter : type->parameters) need(parameter, depth);
  }
}

void Selection::need(const Record& record, size_t depth) {
  if (whole_.contains(&record) || filter_.isExcludedClass(record)) return;
  pending_.push(record, isSpecialised(record) ? depth : 0);
}

void Selection::visit(const Record& record, size_t depth) {
  if (!whole_.emplace(&record, depth).second) return;
  keep(record);
  const size_t functionsBefore = api_.functions.size();
  const size_t recordsBefore = api_.records.size();
  expand_(record);
  mentions_ += std::count_if(
      api_.records.begin() + recordsBefore, api_.records.end(),
      [](const Record& added) { return added.origin == Origin::Own && isSpecialised(added); });
  if (depth > 0) draggedFunctions_ += api_.functions.size() - functionsBefore;
  if (record.skip) return;
  if (record.origin != Origin::Own || record.smartPointer) {
    for (const TemplateArgument& argument : record.templateArguments) {
      if (!argument.isDefault) need(argument.type, depth);
    }
  }
  visitMembers(record, depth, /*isWhole=*/true);
}

void Selection::visitMembers(const Record& record, size_t depth, bool isWhole) {
  // A class is of little use without its bases, so they are never cut off.
  for (const Base& base : record.bases) {
    if (base.access != Access::Public || filter_.isExcludedClass(*base.record)) continue;
    visit(*base.record, isSpecialised(*base.record) ? depth : 0);
  }
  const size_t next = isSpecialised(record) ? depth + 1 : 0;
  const auto isWanted = [&](const Declaration* member) {
    return isWhole || filter_.isMatch(*member);
  };
  for (const Function* function : record.functions) {
    if (isWanted(function)) need(*function, next);
  }
  for (const Field* field : record.fields) {
    if (isWanted(field)) needValue(*field, next);
  }
  for (const Variable* variable : record.variables) {
    if (isWanted(variable)) needValue(*variable, next);
  }
  attachOperators();
  if (!isWhole) return;
  for (const Type* element : {record.rangeElement, record.constRangeElement})
    need(element, record.origin == Origin::Own ? next : depth);
  for (const Function* function : operators_[&record]) need(*function, next);
}

/// Free operators and hidden friends come with the class that they work on.
void Selection::attachOperators() {
  while (functionsAttached_ < api_.functions.size()) {
    const Function& function = api_.functions[functionsAttached_++];
    if (function.isNeighbour) continue;
    if (function.parent != nullptr) {
      // A base from another library gets its virtual methods when a derived class turns up.
      if (function.origin != Origin::Own) need(function, 0);
    } else if (!function.operatorSymbol.empty() || function.isHiddenFriend) {
      const Record* operand = firstOwnOperand(function);
      if (whole_.contains(operand)) need(function, whole_.at(operand) + 1);
      operators_[operand].push_back(&function);
    }
  }
}

std::optional<Skip> Selection::whyLeftOut(const Declaration& declaration) const {
  const Record* parent = declaration.parent;
  if (filter_.isExcluded(declaration) || (parent != nullptr && filter_.isExcludedClass(*parent))) {
    return Skip{.reason = SkipReason::Excluded, .detail = "It matches --exclude."};
  }
  if (declaration.origin != Origin::Own || whole_.contains(parent)) return std::nullopt;
  if (isInternal(declaration.namespaces)) {
    return Skip{.reason = SkipReason::Internal,
                .detail =
                    "Nothing that is bound needs this part of an internal namespace. Name it "
                    "in --include to bind it."};
  }
  if (!filter_.hasIncludes()) return std::nullopt;
  return Skip{.reason = SkipReason::Excluded, .detail = "No --include matches it or needs it."};
}

void Selection::skipUnlessKept(Declaration& declaration) const {
  if (kept_.contains(&declaration)) return;
  std::optional<Skip> skip = whyLeftOut(declaration);
  if (!skip && declaration.parent != nullptr) skip = declaration.parent->skip;
  if (skip) declaration.skip = std::move(skip);
}

void Selection::skipClass(Record& record) const {
  if (kept_.contains(&record) || record.skip) return;
  if (filter_.isExcludedClass(record)) {
    record.skip = {.reason = SkipReason::Excluded, .detail = "It matches --exclude."};
  } else if (cutOff_.contains(&record)) {
    record.skip = {
        .reason = SkipReason::TemplateDepth,
        .detail =
            "No function outside templates mentions it, and the limit on following aliases and "
            "other specialisations was reached. Bind it with --instantiate '" +
            record.qualifiedName + "'."};
  } else if (record.origin == Origin::Own) {
    record.skip = whyLeftOut(record).value_or(Skip{
        .reason = SkipReason::Internal,
        .detail = "Nothing that is bound mentions it. Bind it with --include or --instantiate."});
  }
}

void Selection::skipTheRest() {
  const auto skip = [&](Declaration& declaration) { skipUnlessKept(declaration); };
  for (Record& record : api_.records) skipClass(record);
  std::ranges::for_each(api_.functions, skip);
  std::ranges::for_each(api_.variables, skip);
  std::ranges::for_each(api_.fields, skip);
  std::ranges::for_each(api_.aliases, skip);
  for (Leftover& leftover : api_.leftovers) {
    if (!filter_.isMatch(leftover) || filter_.isExcluded(leftover)) skip(leftover);
  }
  for (Enum& enumeration : api_.enums) {
    skip(enumeration);
    for (Enumerator& enumerator : enumeration.enumerators) {
      enumerator.skip = filter_.isExcluded(enumerator) ? whyLeftOut(enumerator) : enumeration.skip;
    }
  }
  filter_.noteUnmatched();
}

}  // namespace cxxtract
