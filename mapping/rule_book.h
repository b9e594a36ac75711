// Finds the user's rules for a declaration.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/api.h"
#include "model/rules.h"

namespace cxxtract {

class RuleBook {
 public:
  /// Throws UserError for a rule that matches nothing, or names a parameter that no match has.
  RuleBook(const Api& api, const std::vector<Rule>& rules);

  /// All the rules that match, merged, with the later ones winning. A method follows the rules of
  /// those that it overrides. Parameters are given by their position from 1.
  [[nodiscard]] const Rule& of(const Declaration* declaration) const;

  /// What selection, the extractor or a rule has against binding it, or the class around it.
  [[nodiscard]] std::optional<Skip> skipOf(const Declaration& declaration) const;

  /// The name that it asks for in Java.
  [[nodiscard]] std::string nameOf(const Declaration& declaration) const;

 private:
  void apply(const Rule& rule, const Api& api);
  void inherit(const Function& function);

  std::unordered_map<const Declaration*, Rule> merged_;
};

}  // namespace cxxtract
