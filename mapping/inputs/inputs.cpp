#include "mapping/inputs/inputs.h"

#include "mapping/inputs/identifiers.h"

namespace cxxtract {

bool isNameableInStubs(const Record& record) {
  if (record.parent == nullptr) return true;
  // The extractor goes through a public typedef or member where there is one.
  const std::string spelling = replaced(record.type->spelling, "<", "::") + "::";
  const bool isByOwnName = !spelling.starts_with("decltype") &&
                           spelling.find("::" + record.name + "::") != std::string::npos;
  return !isByOwnName || (record.access == Access::Public && isNameableInStubs(*record.parent));
}

Inputs::Inputs(const Api& api, const MappingOptions& options)
    : api(api),
      options(options),
      rules(api, options.rules),
      imports(api, options.imports),
      hierarchy(api),
      destroyers(api),
      removers(api) {
  for (const Rule& rule : options.rules) {
    if (rule.rename && !isJavaIdentifier(*rule.rename)) {
      rejectRule(rule, "renames to \"" + *rule.rename + "\", which Java does not allow");
    }
  }
}

bool Inputs::bindsMembersOf(const Record& record) const {
  const bool standsForPointee =
      record.smartPointer && record.smartPointer->kind != SmartPointer::Kind::Weak;
  return (record.isNeighbour || (record.origin == Origin::Own && !standsForPointee)) &&
         !rules.skipOf(record) && imports.find(record) == nullptr && isNameableInStubs(record);
}

}  // namespace cxxtract
