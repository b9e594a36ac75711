#include "extractor/selection/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace cxxtract {
namespace {

/// A glob that matches a class or a namespace covers what is in it.
bool covers(std::string_view glob, const Declaration& declaration) {
  if (glob.starts_with("::")) glob.remove_prefix(2);
  if (matchesGlob(glob, declaration.qualifiedName)) return true;
  for (const Record* parent = declaration.parent; parent != nullptr; parent = parent->parent) {
    if (matchesGlob(glob, parent->qualifiedName)) return true;
  }
  std::string path;
  for (const std::string& part : declaration.namespaces) {
    path += path.empty() ? part : "::" + part;
    if (glob == path) return true;
  }
  return false;
}

/// A class also answers to its template's name and to its aliases.
bool namesIndirectly(const std::string& glob, const Record& record) {
  return glob == record.templateName ||
         std::ranges::any_of(record.aliases, [&](const Alias* alias) {
           return alias->parent == nullptr && matchesGlob(glob, alias->qualifiedName);
         });
}

bool isPublic(const Declaration& declaration) {
  return declaration.access == Access::Public &&
         (declaration.parent == nullptr || isPublic(*declaration.parent));
}

const Record* firstOwnOperand(const Function& function) {
  for (const Parameter& parameter : function.parameters) {
    const Type& type = parameter.type->target();
    if (type.is(Type::Kind::Record) && type.record->origin == Origin::Own) return type.record;
  }
  return nullptr;
}

}  // namespace

bool isInternal(const std::vector<std::string>& namespaces) {
  return std::ranges::any_of(namespaces, [](const std::string& name) {
    return name == "detail" || name == "internal" || name == "impl";
  });
}

bool isSpecialised(const Record& record) {
  return !record.templateName.empty() ||
         (record.parent != nullptr && isSpecialised(*record.parent));
}

bool Selection::isMatch(const Declaration& declaration) {
  bool isMatched = false;
  for (const std::string& glob : options_.includes) {
    if (!covers(glob, declaration)) continue;
    // An internal name has to be asked for as such, not swept up by `lib::*`.
    const auto isNamed = [&](const std::string& part) {
      return !isInternal({part}) || glob.find(part) != std::string::npos;
    };
    if (!std::ranges::all_of(declaration.namespaces, isNamed)) continue;
    matchedGlobs_.insert(glob);
    isMatched = true;
  }
  return isMatched;
}

bool Selection::isRoot(const Declaration& declaration) {
  if (declaration.origin != Origin::Own || !isPublic(declaration)) return false;
  return options_.includes.empty() ? !isInternal(declaration.namespaces) : isMatch(declaration);
}

bool Selection::isExcluded(const Declaration& declaration) const {
  return std::ranges::any_of(options_.excludes, [&](const std::string& glob) {
    return declaration.origin != Origin::Standard && covers(glob, declaration);
  });
}

bool Selection::isExcludedClass(const Record& record) const {
  return isExcluded(record) || (record.parent != nullptr && isExcludedClass(*record.parent)) ||
         (record.origin == Origin::Own &&
          std::ranges::any_of(options_.excludes,
                              [&](const auto& glob) { return namesIndirectly(glob, record); }));
}

void Selection::require(const Type& type) {
  need(&type, 0);
  const Record* record = type.target().record;
  if (record == nullptr || record->skip) return;
  // Whoever asks for Solver<Matrix> has to make a Matrix.
  for (const TemplateArgument& argument : record->templateArguments) {
    if (argument.type != nullptr && !argument.isDefault) require(*argument.type);
  }
}

void Selection::gather() {
  attachOperators();
  gatherRoots();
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

void Selection::gatherAliases() {
  // By index: expanding a class adds its aliases.
  for (size_t next = 0; next < api_.aliases.size();) {
    const Alias& alias = api_.aliases[next++];
    if (!isRoot(alias)) continue;
    const Record* record = alias.type->record;
    const bool isAffordable = mentions_ <= kAliasMentions || !options_.includes.empty();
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
  for (size_t depth = 0; depth <= deepest;) {
    if (pending_[depth].empty()) {
      ++depth;
      continue;
    }
    const Record& record = *pending_[depth].front();
    pending_[depth].pop_front();
    const bool isOverBudget = depth > 0 && draggedFunctions_ > kDraggedFunctions;
    if (record.origin == Origin::Own && (depth > kMaxDepth || isOverBudget)) {
      cutOff_.insert(&record);
    } else {
      visit(record, depth);
    }
    depth = 0;
  }
}

void Selection::gatherRoots() {
  std::vector<const Record*> inPart;
  const auto isFreeRoot = [&](const Declaration& declaration) {
    if (!isRoot(declaration)) return false;
    if (declaration.parent != nullptr && !options_.includes.empty()) {
      inPart.push_back(declaration.parent);
    }
    return declaration.parent == nullptr;
  };
  for (const Record& record : api_.records) {
    const bool isCandidate = offered_.contains(&record) || !options_.includes.empty();
    if (isCandidate && isRoot(record)) need(record, 0);
    if (std::ranges::count(options_.includes, record.templateName) == 0) continue;
    matchedGlobs_.insert(record.templateName);
    need(record, 0);
  }

  for (const Enum& enumeration : api_.enums) {
    const auto isRootConstant = [&](const Enumerator& constant) { return isRoot(constant); };
    if (isRoot(enumeration) || std::ranges::any_of(enumeration.enumerators, isRootConstant)) {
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
    if (!visited.insert(record).second || isExcludedClass(*record) || !keep(*record)) continue;
    expand_(*record);
    visitMembers(*record, 0, /*isWhole=*/false);
  }
}

bool Selection::keep(const Declaration& declaration) {
  if (isExcluded(declaration) ||
      (declaration.parent != nullptr && isExcludedClass(*declaration.parent))) {
    return false;
  }
  for (const Declaration* each = &declaration; each != nullptr && kept_.insert(each).second;) {
    each = each->parent;
  }
  return true;
}

void Selection::need(const Function& function, size_t depth) {
  if (!keep(function)) return;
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
  if (whole_.contains(&record) || isExcludedClass(record)) return;
  pending_[isSpecialised(record) ? std::min(depth, kMaxDepth + 1) : 0].push_back(&record);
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
    if (base.access != Access::Public || isExcludedClass(*base.record)) continue;
    visit(*base.record, isSpecialised(*base.record) ? depth : 0);
  }
  const size_t next = isSpecialised(record) ? depth + 1 : 0;
  const auto isWanted = [&](const Declaration* member) { return isWhole || isMatch(*member); };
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
  if (record.origin == Origin::Own) {
    need(record.rangeElement, next);
    need(record.constRangeElement, next);
  }
  for (const Function* function : operators_[&record]) need(*function, next);
}

/// Free operators and hidden friends come with the class that they work on.
void Selection::attachOperators() {
  while (functionsAttached_ < api_.functions.size()) {
    const Function& function = api_.functions[functionsAttached_++];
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
  if (isExcluded(declaration) || (parent != nullptr && isExcludedClass(*parent))) {
    return Skip{.reason = SkipReason::Excluded, .detail = "It matches --exclude."};
  }
  if (declaration.origin != Origin::Own || whole_.contains(parent)) return std::nullopt;
  if (isInternal(declaration.namespaces)) {
    return Skip{.reason = SkipReason::Internal,
                .detail =
                    "Nothing that is bound needs this part of an internal namespace. Name it "
                    "in --include to bind it."};
  }
  if (options_.includes.empty()) return std::nullopt;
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
  if (isExcludedClass(record)) {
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
    if (!isMatch(leftover) || isExcluded(leftover)) skip(leftover);
  }
  for (Enum& enumeration : api_.enums) {
    skip(enumeration);
    for (Enumerator& enumerator : enumeration.enumerators) {
      enumerator.skip = isExcluded(enumerator) ? whyLeftOut(enumerator) : enumeration.skip;
    }
  }
  for (const std::string& glob : options_.includes) {
    if (matchedGlobs_.contains(glob) || !options_.note) continue;
    options_.note(
        fmt::format("--include '{}' matches nothing in the library's own headers. It "
                    "takes a qualified name, such as 'ns::Widget' or 'ns::*'.",
                    glob));
  }
}

}  // namespace cxxtract
