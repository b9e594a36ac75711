// What every part of mapping reads, and none changes.
#pragma once

#include "model/hierarchy.h"
#include "mapping/inputs/imports.h"
#include "mapping/inputs/options.h"
#include "mapping/reach.h"
#include "mapping/rule_book.h"
#include "model/plan.h"

namespace cxxtract {

/// False for a private or protected class that no public name leads to.
bool isNameableInStubs(const Record& record);

struct Inputs {
  Inputs(const Api& api, const MappingOptions& options)
      : api(api),
        options(options),
        rules(api, options.rules),
        imports(api, options.imports),
        hierarchy(api) {}

  [[nodiscard]] Language language() const { return api.compilation.language; }
  [[nodiscard]] bool isC() const { return language() == Language::C; }
  [[nodiscard]] JavaCode library() const { return javaClass(options.javaPackage, kLibraryClass); }

  /// Whether a class is bound with its members. Any other is at most an opaque handle.
  [[nodiscard]] bool bindsMembersOf(const Record& record) const;

  const Api& api;
  const MappingOptions& options;
  RuleBook rules;
  Imports imports;
  Hierarchy hierarchy;
  mutable Reach reach;  // remembers its answers
};

}  // namespace cxxtract
