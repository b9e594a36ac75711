// The types that other bindings already declare.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/api.h"
#include "model/imported_binding.h"

namespace cxxtract {

class Imports {
 public:
  /// Throws UserError if one of them was bound from headers that lay a class out differently.
  Imports(const Api& api, const std::vector<ImportedBinding>& bindings);

  /// The imported class for a record or an enum; or null.
  [[nodiscard]] const ImportedClass* find(const Declaration& type) const;

  /// The interface of all that converts to an imported class; or null.
  [[nodiscard]] const ImportedClass* conversionInterfaceOf(const Record& record) const;

  /// The imported interfaces that a class extends, directly or not.
  [[nodiscard]] std::vector<const ImportedClass*> inheritedBy(const Record& record) const;

 private:
  std::map<const Declaration*, const ImportedClass*> types_;
  std::map<JavaClassName, const ImportedClass*> conversionInterfaces_;  // by the class
};

}  // namespace cxxtract
