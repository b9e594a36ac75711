#include "extractor/declarations/oversized.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "extractor/spelling/type_printer.h"

namespace cxxtract {
namespace {

constexpr size_t kLongestName = 1000;
constexpr size_t kLongestNamespace = 200;  // it names a folder

bool hasLongName(const Declaration& declaration) {
  const auto isLong = [](const std::string& name) { return name.size() > kLongestNamespace; };
  return declaration.name.size() > kLongestName ||
         llvm::join(declaration.namespaces, "::").size() > kLongestName ||
         std::ranges::any_of(declaration.namespaces, isLong) ||
         (declaration.parent != nullptr && hasLongName(*declaration.parent));
}

Skip nameIsTooLong() {
  return {
      .reason = SkipReason::TooLarge,
      .detail = fmt::format("A name, or all its namespaces together, can have {} bytes, and one "
                            "namespace {}. Wrap it under a shorter name in a header of yours.",
                            kLongestName, kLongestNamespace)};
}

void check(Declaration& declaration, const Type* type) {
  if (declaration.skip) return;
  if (type != nullptr && isElided(*type)) {
    declaration.skip = typeIsTooLarge();
  } else if (hasLongName(declaration)) {
    declaration.skip = nameIsTooLong();
  }
}

}  // namespace

bool isElided(const Type& type) {
  return type.display.find(TypePrinter::kElision) != std::string::npos;
}

Skip typeIsTooLarge() {
  return {
      .reason = SkipReason::TooLarge,
      .detail = fmt::format("Written without aliases, its type has over {} parts, {} levels or "
                            "{} characters. Wrap that type in a class of its own.",
                            TypeSizes::kMostParts, TypeSizes::kDeepest, TypePrinter::kLongestName)};
}

void skipOversized(Api& api) {
  for (Record& record : api.records) check(record, nullptr);
  for (Field& field : api.fields) check(field, field.type);
  for (Variable& variable : api.variables) check(variable, variable.type);
  for (Alias& alias : api.aliases) check(alias, alias.type);
  for (Enum& enumeration : api.enums) {
    check(enumeration, enumeration.type);
    for (Enumerator& enumerator : enumeration.enumerators) {
      if (!enumeration.skip && hasLongName(enumerator)) enumeration.skip = nameIsTooLong();
    }
    for (Enumerator& enumerator : enumeration.enumerators) {
      if (!enumerator.skip) enumerator.skip = enumeration.skip;
    }
  }
  for (Function& function : api.functions) {
    check(function, function.result);
    for (Parameter& parameter : function.parameters) {
      check(function, parameter.type);
      if (parameter.name.size() > kLongestName) parameter.name.clear();
    }
  }
}

}  // namespace cxxtract
