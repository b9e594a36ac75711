// Finds the user's rules for a declaration.
#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/api.h"
#include "model/rules.h"

namespace cxxtract {

/// Throws UserError. The problem completes "the rule ...".
[[noreturn]] void rejectRule(const Rule& rule, const std::string& problem);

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

  /// The name that it asks for in Java.
  [[nodiscard]] std::string nameOf(const Declaration& declaration) const;

 private:
  void apply(const Rule& rule, const Api& api);
  void inherit(const Function& function);

  std::unordered_map<const Declaration*, Rule> merged_;
  std::set<std::string> freeFunctions_;
};

}  // namespace cxxtract
