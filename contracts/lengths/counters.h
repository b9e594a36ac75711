// The member of a class that gives a count.
#pragma once

#include <string_view>

#include "contracts/rules/rule_book.h"
#include "model/call.h"
#include "model/hierarchy.h"

namespace cxxtract {

class Counters {
 public:
  Counters(const RuleBook& rules, const Hierarchy& hierarchy)
      : rules_(&rules), hierarchy_(&hierarchy) {}

  /// The first of these that the receiver has and can use. Null if none.
  template <class Names>
  [[nodiscard]] const Declaration* among(const Signature& signature, const Names& names) const {
    for (const std::string_view name : names) {
      if (const Declaration* counter = find(signature, name, true)) return counter;
    }
    return nullptr;
  }

  /// For a rule, which may name a method that is not const.
  [[nodiscard]] const Declaration* named(const Signature& signature, std::string_view name) const {
    return find(signature, name, false);
  }

 private:
  /// A public integer field or accessor with a name in any case, which no subclass hides.
  [[nodiscard]] const Declaration* find(const Signature& signature, std::string_view name,
                                        bool isGuess) const;

  const RuleBook* rules_;
  const Hierarchy* hierarchy_;
};

}  // namespace cxxtract
