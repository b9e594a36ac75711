// Where every part of mapping puts what it decides.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>
#include "mapping/forms/carrier.h"
#include "mapping/inputs/inputs.h"
#include "mapping/names/derived_types.h"
#include "mapping/names/type_names.h"
#include "mapping/parts/java_classes.h"
#include "mapping/parts/reporter.h"
#include "mapping/parts/stub_set_builder.h"

namespace cxxtract {

class PlanBuilder {
 public:
  PlanBuilder(const Inputs& inputs, const Facts& facts)
      : inputs(inputs),
        types(inputs.api),
        ledger(inputs.options),
        names(inputs.api, inputs.rules, inputs.imports, ledger, inputs.options.javaPackage),
        stubs(inputs.api, facts) {}

  [[nodiscard]] JavaType javaOf(const Declaration& type) const { return names.of(type); }

  const Inputs& inputs;
  /// In the order in which they are asked. Forms know the families through this alone.
  std::vector<std::function<Family>> families;

  DerivedTypes types;
  NameLedger ledger;
  TypeNames names;
  std::map<std::string, Carrier> carriers;  // by C++ type and variant
  StubSetBuilder stubs;
  JavaClasses classes;
  Reporter report;
};

}  // namespace cxxtract
