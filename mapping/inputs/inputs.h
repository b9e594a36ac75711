// What every part of mapping reads, and none changes.
#pragma once

#include "contracts/contracts.h"
#include "mapping/inputs/imports.h"
#include "mapping/inputs/options.h"
#include "model/hierarchy.h"
#include "model/plan.h"

namespace cxxtract {

/// False for a private or protected class that no public name leads to.
bool isNameableInStubs(const Record& record);

struct Inputs {
  /// Throws UserError for a rule that is wrong.
  Inputs(const Api& api, const MappingOptions& options);

  [[nodiscard]] Language language() const { return api.compilation.language; }
  [[nodiscard]] bool isC() const { return language() == Language::C; }
  [[nodiscard]] JavaClassName library() const { return {options.javaPackage, "Library$"}; }
  [[nodiscard]] Background background() const {
    return {rules, holdings, hierarchy, destroyers, removers};
  }

  /// Whether a class is bound with its members. Any other is at most an opaque handle.
  [[nodiscard]] bool bindsMembersOf(const Record& record) const;

  const Api& api;
  const MappingOptions& options;
  RuleBook rules;
  Imports imports;
  Hierarchy hierarchy;
  HoldingsIndex holdings;
  Destroyers destroyers;
  Removers removers;
};

}  // namespace cxxtract
