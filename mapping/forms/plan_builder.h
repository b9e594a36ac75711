// What every part of mapping reads, and where it puts what it decides.
#pragma once

#include <map>
#include <memory>
#include <typeindex>

#include "mapping/inputs/hierarchy.h"
#include "mapping/inputs/imports.h"
#include "mapping/mapping.h"
#include "mapping/names/derived_types.h"
#include "mapping/names/type_names.h"
#include "mapping/parts/java_classes.h"
#include "mapping/parts/reporter.h"
#include "mapping/parts/stub_set_builder.h"
#include "mapping/reach.h"
#include "mapping/rule_book.h"

namespace cxxtract {

/// False for a private or protected class that no public name leads to.
bool isNameableInStubs(const Record& record);

class PlanBuilder {
 public:
  PlanBuilder(const Api& api, const Facts& facts, const MappingOptions& options)
      : api(api),
        options(options),
        rules(api, options.rules),
        types(api.compilation.language),
        imports(api, options.imports),
        names(api, rules, imports, options.javaPackage),
        hierarchy(api),
        stubs(api, facts) {}

  [[nodiscard]] Language language() const { return api.compilation.language; }
  [[nodiscard]] bool isC() const { return language() == Language::C; }
  [[nodiscard]] JavaCode javaOf(const Declaration& type) const { return names.of(type).code(); }
  [[nodiscard]] JavaCode library() const { return javaClass(options.javaPackage, kLibraryClass); }

  /// Whether a class is bound with its members. Any other is at most an opaque handle.
  [[nodiscard]] bool bindsMembersOf(const Record& record) const;

  /// What one part of mapping remembers for the length of a plan; made from the context.
  template <class Memo>
  Memo& memo() {
    std::shared_ptr<void>& known = memos_[typeid(Memo)];
    if (!known) known = std::make_shared<Memo>(*this);
    return *static_cast<Memo*>(known.get());
  }

  const Api& api;
  const MappingOptions& options;
  RuleBook rules;
  DerivedTypes types;
  Imports imports;
  TypeNames names;
  Hierarchy hierarchy;
  Reach reach;

  StubSetBuilder stubs;
  JavaClasses classes;
  Reporter report;

 private:
  std::map<std::type_index, std::shared_ptr<void>> memos_;
};

}  // namespace cxxtract
