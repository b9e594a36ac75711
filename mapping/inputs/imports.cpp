#include "mapping/inputs/imports.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/hierarchy.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool isAnnotated(const JavaClass& type, std::string_view text) {
  return std::ranges::any_of(
      type.annotations, [&](const JavaCode& code) { return code.find(text) != std::string::npos; });
}

}  // namespace

Imports::Imports(const Api& api, const std::vector<ImportedBinding>& bindings) {
  std::map<std::string, const JavaClass*> byCppName;
  for (const ImportedBinding& binding : bindings) {
    for (const JavaClass& type : binding.classes) {
      byReference_.emplace(type.name.code(), &type);
      if (type.keywords.ends_with("interface") && !type.cppName.empty())
        byCppName.emplace(type.cppName, &type);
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
    const JavaClass& type = *found->second;
    if (record.size != 0 && !isAnnotated(type, fmt::format(", size = {},", record.size))) {
      // The other binding has only a handle of it.
      if (!isAnnotated(type, ", size = ")) continue;
      throw UserError(fmt::format(
          "--import: {} has another size in package {} than in these headers. Bind both from the "
          "same headers, with the same -D options.",
          record.qualifiedName, type.name.package));
    }
    types_[&record] = &type;
  }
}

const JavaClass* Imports::find(const Declaration& type) const {
  const auto found = types_.find(&type);
  return found == types_.end() ? nullptr : found->second;
}

const JavaClass* Imports::conversionInterfaceOf(const Record& record) const {
  const JavaClass* type = find(record);
  if (type == nullptr) return nullptr;
  const JavaCode mark = annotation("ConvertsTo", {classElement("value", type->name.code())});
  for (const JavaCode& supertype : type->extends) {
    const auto found = byReference_.find(supertype);
    if (found != byReference_.end() && isAnnotated(*found->second, mark)) return found->second;
  }
  return nullptr;
}

std::vector<const JavaClass*> Imports::inheritedBy(const Record& record) const {
  std::vector<const JavaClass*> inherited;
  if (types_.empty()) return inherited;
  for (const Record* ancestor : Hierarchy::ancestors(record)) {
    if (const JavaClass* type = find(*ancestor)) inherited.push_back(type);
  }
  return inherited;
}

}  // namespace cxxtract
