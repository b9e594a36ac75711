#include "contracts/rules/rule_book.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <set>
#include <utility>

#include "contracts/rules/rule_check.h"
#include "model/text.h"

namespace cxxtract {
namespace {

template <class Visitor>
void forEachDeclaration(const Api& api, Visitor visit) {
  for (const Function& function : api.functions) visit(function, &function);
  for (const Record& record : api.records) visit(record, nullptr);
  for (const Field& field : api.fields) visit(field, nullptr);
  for (const Variable& variable : api.variables) visit(variable, nullptr);
  for (const Leftover& leftover : api.leftovers) visit(leftover, nullptr);
  for (const Enum& enumeration : api.enums) {
    visit(enumeration, nullptr);
    for (const Enumerator& enumerator : enumeration.enumerators) visit(enumerator, nullptr);
  }
}

/// Users write types with any spacing, and with or without namespaces.
std::string comparable(const std::string& types) {
  static const std::regex noise(R"(\w*::|\s+)");
  return std::regex_replace(types, noise, "");
}

size_t startOfTypes(const std::string& pattern) {
  return replaced(pattern, "operator()", "operator..").find('(');
}

bool matchesOverload(const std::string& pattern, const Function& function) {
  const size_t open = startOfTypes(pattern);
  if (open == std::string::npos || !matchesGlob(pattern.substr(0, open), function.qualifiedName)) {
    return false;
  }
  std::vector<std::string> canonical;
  std::vector<std::string> written;
  for (const Parameter& parameter : function.parameters) {
    const Type& type = *parameter.type;
    const Type& named = type.isReference() ? *type.inner->unqualified : type;
    canonical.push_back(type.display);
    written.push_back(parameter.typedefName.empty()
                          ? type.display
                          : replaced(type.display, named.display, parameter.typedefName));
  }
  const std::string wanted = comparable(pattern.substr(open));
  return std::ranges::any_of(std::array{canonical, written}, [&](const auto& types) {
    const std::string list = comparable(fmt::format("({})", fmt::join(types, ",")));
    return wanted == list || (function.isConst && wanted == list + "const");
  });
}

std::string nearestName(const std::string& pattern, const Api& api) {
  const std::string wanted = lowerCase(pattern.substr(0, pattern.find('(')));
  std::string nearest;
  size_t least = std::string::npos;
  forEachDeclaration(api, [&](const Declaration& declaration, const Function*) {
    if (declaration.origin != Origin::Own) return;
    // Leaving out the namespace is the commonest slip.
    const std::string name = lowerCase(declaration.qualifiedName);
    const size_t distance = name.ends_with("::" + wanted) ? 1 : editDistance(wanted, name);
    if (distance >= least) return;
    least = distance;
    nearest =
        distance == 0 && pattern.ends_with(')') ? declaration.signature : declaration.qualifiedName;
  });
  return nearest;
}

/// Rewrites a rule's parameter names as positions, for the functions that it matches.
class ParameterNames {
 public:
  void resolve(Rule& rule, const Function* function) {
    function_ = function;
    if (rule.keeps) resolve(*rule.keeps);
    resolve(rule.adopts);
    if (rule.destroys) resolve(*rule.destroys);
    if (rule.releases) resolve(*rule.releases);
    std::map<std::string, std::string> lengths;
    for (const auto& [array, length] : rule.lengths) {
      const std::string position = array == "result" ? array : find(array);
      if (!position.empty()) lengths[position] = length;
    }
    rule.lengths = lengths;
  }

  void check(const Rule& rule) const {
    for (const std::string& name : asked_) {
      if (found_.contains(name)) continue;
      rejectRule(rule,
                 fmt::format("names the parameter \"{}\", which it does not have. It has: {}", name,
                             known_.empty() ? "none" : fmt::to_string(fmt::join(known_, ", "))));
    }
  }

 private:
  void resolve(std::vector<std::string>& names) {
    for (std::string& name : names) name = find(name);
    std::erase(names, "");
  }

  std::string find(const std::string& name) {
    asked_.insert(name);
    const bool hasThis = function_ == nullptr || function_->kind == Function::Kind::Method ||
                         function_->kind == Function::Kind::Conversion;
    std::string position = name == "this" && hasThis ? name : "";
    for (size_t i = 0; function_ != nullptr && i < function_->parameters.size(); ++i) {
      const std::string number = std::to_string(i + 1);
      const std::string& declared = function_->parameters[i].name;
      known_.insert(declared.empty() ? number : declared);
      if (name == number || name == declared) position = number;
    }
    if (!position.empty()) found_.insert(name);
    return position;
  }

  const Function* function_ = nullptr;
  std::set<std::string> asked_;
  std::set<std::string> found_;
  std::set<std::string> known_;
};

void merge(Rule& into, const Rule& rule) {
  into.pattern = rule.pattern;
  into.position = rule.position;
  into.exclude = into.exclude || rule.exclude;
  if (rule.rename) into.rename = rule.rename;
  if (rule.result) into.result = rule.result;
  if (rule.keeps) into.keeps = rule.keeps;
  if (rule.free) into.free = rule.free;
  if (rule.unwinds) into.unwinds = rule.unwinds;
  into.adopts.insert(into.adopts.end(), rule.adopts.begin(), rule.adopts.end());
  if (rule.releases) into.releases = rule.releases;
  if (rule.destroys) {
    if (!into.destroys || rule.destroys->empty()) into.destroys.emplace();
    append(*into.destroys, *rule.destroys);
  }
  for (const auto& [array, length] : rule.lengths) into.lengths[array] = length;
}

/// Null for one that the headers do not declare, which may yet be linked.
const Function* findFreeFunction(const Rule& rule, const Api& api) {
  const Function* found = nullptr;
  bool isDeclared = false;
  for (const Function& function : api.functions) {
    if (function.qualifiedName != *rule.free) continue;
    isDeclared = true;
    const std::vector<Parameter>& parameters = function.parameters;
    const auto isPointer = [](const Parameter& one) { return one.type->is(Type::Kind::Pointer); };
    if (parameters.size() == 1) return &function;
    if (parameters.size() == 2 && std::ranges::all_of(parameters, isPointer)) found = &function;
  }
  if (isDeclared && found == nullptr) {
    rejectRule(rule, fmt::format("frees with \"{}\", which is no function of one pointer, nor of a "
                                 "context and a pointer",
                                 *rule.free));
  }
  return found;
}

}  // namespace

void rejectRule(const Rule& rule, const std::string& problem) {
  throw UserError(fmt::format("{}:{}: the rule for \"{}\" {}", rule.position.file,
                              rule.position.line, rule.pattern, problem));
}

RuleBook::RuleBook(const Api& api, const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) apply(rule, api);
  if (merged_.empty()) return;
  for (const Function& function : api.functions) inherit(function);
}

void RuleBook::apply(const Rule& rule, const Api& api) {
  ParameterNames names;
  bool isUsed = false;
  bool isOnFunctionsOnly = true;
  RuleCheck check;
  const auto use = [&](const Declaration& declaration, const Function* function) {
    if (rule.free)
      freed_.insert(function != nullptr ? function->result->target().record : &declaration);
    Rule resolved = rule;
    names.resolve(resolved, function);
    if (function != nullptr) check.note(resolved, *function);
    isOnFunctionsOnly = isOnFunctionsOnly && function != nullptr;
    merge(merged_[&declaration], resolved);
    isUsed = true;
  };
  forEachDeclaration(api, [&](const Declaration& declaration, const Function* function) {
    if (matchesGlob(rule.pattern, declaration.qualifiedName) ||
        (function != nullptr && matchesOverload(rule.pattern, *function))) {
      use(declaration, function);
    }
  });
  for (const Alias& alias : api.aliases) {
    const Record* named = alias.type->target().record;
    if (named != nullptr && rule.pattern == alias.qualifiedName) use(*named, nullptr);
  }
  if (!isUsed) {
    rejectRule(
        rule, fmt::format("matches nothing. Did you mean \"{}\"?", nearestName(rule.pattern, api)));
  }
  names.check(rule);
  if (const auto problem = isOnFunctionsOnly ? check.problemWith(rule) : std::nullopt) {
    rejectRule(rule, *problem);
  }
  if (rule.free) freeFunctions_[*rule.free] = findFreeFunction(rule, api);
}

void RuleBook::inherit(const Function& function) {
  for (const Function* overridden : function.overrides) {
    inherit(*overridden);
    if (!merged_.contains(overridden)) continue;
    Rule rule = merged_.at(overridden);
    if (merged_.contains(&function)) merge(rule, merged_.at(&function));
    merged_[&function] = rule;
  }
}

const Rule& RuleBook::of(const Declaration* declaration) const {
  static const Rule none;
  const auto found = merged_.find(declaration);
  return found == merged_.end() ? none : found->second;
}

std::optional<Skip> RuleBook::skipOf(const Declaration& declaration) const {
  if (declaration.skip) return declaration.skip;
  if (const Rule& rule = of(&declaration); rule.exclude) {
    return Skip{SkipReason::Excluded,
                fmt::format("Remove the rule for \"{}\" to bind it.", rule.pattern)};
  }
  return declaration.parent != nullptr && declaration.parent->origin == Origin::Own &&
                 of(declaration.parent).exclude
             ? skipOf(*declaration.parent)
             : std::nullopt;
}

bool RuleBook::isFreed(const Record& record) const { return freed_.contains(&record); }

bool RuleBook::isFreeFunction(const Function& function) const {
  const auto found = freeFunctions_.find(function.qualifiedName);
  return found != freeFunctions_.end() &&
         (found->second == &function || function.parameters.size() <= 1);
}

const Function* RuleBook::freeFunctionOf(const Rule& rule) const {
  return rule.free ? freeFunctions_.at(*rule.free) : nullptr;
}

const Rule& RuleBook::freeingRuleOf(const Declaration* maker, const Record* made) const {
  return of(maker).free ? of(maker) : of(made);
}

size_t freedParameterOf(const Function& free, const Record* made) {
  const auto takesIt = [&](const Parameter& one) { return one.type->target().record == made; };
  const bool isFirst = takesIt(free.parameters.front()) && !takesIt(free.parameters.back());
  return isFirst ? 0 : free.parameters.size() - 1;
}

std::string RuleBook::nameOf(const Declaration& declaration) const {
  return of(&declaration).rename.value_or(declaration.name);
}

bool namesSomething(const Rule& rule, const Api& api) {
  const std::string name = rule.pattern.substr(0, startOfTypes(rule.pattern));
  bool isFound = std::ranges::count(api.aliases, rule.pattern, &Alias::qualifiedName) > 0;
  forEachDeclaration(api, [&](const Declaration& declaration, const Function*) {
    isFound = isFound || matchesGlob(name, declaration.qualifiedName) ||
              matchesGlob(rule.pattern, declaration.qualifiedName);
  });
  return isFound;
}

}  // namespace cxxtract
