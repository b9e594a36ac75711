// What the user says of a binding, beside its headers.
#pragma once

#include <string>
#include <vector>
#include "model/imported_binding.h"
#include "model/name_lock.h"
#include "model/rules.h"

namespace cxxtract {

struct MappingOptions {
  std::string name;
  std::string javaPackage;
  std::string globalsName = "Globals";
  std::vector<Rule> rules;
  std::vector<ImportedBinding> imports;
  NameLock earlierNames;
  bool locksNames = false;
  std::string carrierPackage = "internal$";  // within `javaPackage`

  [[nodiscard]] JavaClassName carriers() const { return {javaPackage + '.' + carrierPackage}; }
};

}  // namespace cxxtract
