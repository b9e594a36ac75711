// Finds the user's rules for a declaration.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/api.h"
#include "model/rules.h"

namespace cxxtract {

/// Throws UserError. The problem completes "the rule ...".
[[noreturn]] void rejectRule(const Rule& rule, const std::string& problem);

/// Which parameter of a `free` function is the object, and not the context. `made` may be null.
size_t freedParameterOf(const Function& free, const Record* made);

class RuleBook {
 public:
  /// Throws UserError for a rule that matches nothing, or could have no effect on any match.
  RuleBook(const Api& api, const std::vector<Rule>& rules);

  /// All the rules that match, merged, with the later ones winning. A method follows the rules of
  /// those that it overrides. Parameters are given by their position from 1.
  [[nodiscard]] const Rule& of(const Declaration* declaration) const;

  /// What selection, the extractor or a rule has against binding it, or the class around it.
  [[nodiscard]] std::optional<Skip> skipOf(const Declaration& declaration) const;

  /// Whether some rule names it as `free`.
  [[nodiscard]] bool isFreeFunction(const Function& function) const;

  /// Whether some `free` rule is for objects of a class.
  [[nodiscard]] bool isFreed(const Record& record) const;

  /// The one that a rule names; null if it names none that the headers declare.
  [[nodiscard]] const Function* freeFunctionOf(const Rule& rule) const;

  /// The rule that says how to free what a function makes: its own, or else that of the class.
  [[nodiscard]] const Rule& freeingRuleOf(const Declaration* maker, const Record* made) const;

  /// The name that it asks for in Java.
  [[nodiscard]] std::string nameOf(const Declaration& declaration) const;

 private:
  void apply(const Rule& rule, const Api& api);
  void inherit(const Function& function);

  std::unordered_map<const Declaration*, Rule> merged_;
  std::map<std::string, const Function*> freeFunctions_;
  std::set<const Declaration*> freed_;
};

/// Whether a declaration has the name in the rule's pattern, whatever overload that picks.
bool namesSomething(const Rule& rule, const Api& api);

}  // namespace cxxtract
