// Decides what each API point becomes in Java and in the stubs.
#pragma once

#include <string>
#include <vector>

#include "model/api.h"
#include "model/imported_binding.h"
#include "model/plan.h"
#include "model/rules.h"

namespace cxxtract {

struct MappingOptions {
  std::string name;
  std::string javaPackage;
  std::string globalsName = "Globals";
  std::vector<Rule> rules;
  std::vector<ImportedBinding> imports;
};

/// A pure function. The plan has no piece that the facts know to fail, and may have pieces that
/// they do not know yet. Throws UserError for a rule or a requested instantiation that is wrong.
Plan makePlan(const Api& api, const Facts& facts, const MappingOptions& options);

/// The package for a header when the user names none.
std::string defaultPackage(const std::string& header);

bool isValidPackage(const std::string& name);

}  // namespace cxxtract
