#include "mapping/inputs/imports.h"

#include <fmt/format.h>

#include "model/hierarchy.h"

namespace cxxtract {

Imports::Imports(const Api& api, const std::vector<ImportedBinding>& bindings) {
  std::map<std::string, const ImportedClass*> byCppName;
  for (const ImportedBinding& binding : bindings) {
    for (const ImportedClass& type : binding.classes) {
      if (type.convertsTo) conversionInterfaces_.emplace(*type.convertsTo, &type);
      if (type.isInterface && !type.cppName.empty()) byCppName.emplace(type.cppName, &type);
    }
  }
  for (const Enum& enumeration : api.enums) {
    if (const auto found = byCppName.find(enumeration.qualifiedName); found != byCppName.end()) {
      types_[&enumeration] = found->second;
    }
  }
  for (const Record& record : api.records) {
    const auto found = byCppName.find(record.qualifiedName);
    if (found == byCppName.end()) continue;
    const ImportedClass& type = *found->second;
    if (record.size != 0 && record.size != type.size) {
      // The other binding has only a handle of it.
      if (type.size == 0) continue;
      throw UserError(fmt::format(
          "--import: {} has another size in package {} than in these headers. Bind both from the "
          "same headers, with the same -D options.",
          record.qualifiedName, type.name.package));
    }
    types_[&record] = &type;
  }
}

const ImportedClass* Imports::find(const Declaration& type) const {
  const auto found = types_.find(&type);
  return found == types_.end() ? nullptr : found->second;
}

const ImportedClass* Imports::conversionInterfaceOf(const Record& record) const {
  const ImportedClass* type = find(record);
  if (type == nullptr) return nullptr;
  const auto found = conversionInterfaces_.find(type->name);
  return found == conversionInterfaces_.end() ? nullptr : found->second;
}

std::vector<const ImportedClass*> Imports::inheritedBy(const Record& record) const {
  std::vector<const ImportedClass*> inherited;
  if (types_.empty()) return inherited;
  for (const Record* ancestor : Hierarchy::ancestors(record)) {
    if (const ImportedClass* type = find(*ancestor)) inherited.push_back(type);
  }
  return inherited;
}

}  // namespace cxxtract
