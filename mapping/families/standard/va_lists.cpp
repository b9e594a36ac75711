// A va_list parameter, as Java's variable arguments.

#include <algorithm>

#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

std::optional<Crossing> vaListFamily(PlanBuilder& builder, const Type&, const TypeUse& use) {
  const auto& functions = builder.inputs.api.functions;
  const auto function = std::ranges::find_if(
      functions, [&](const Function& candidate) { return &candidate == use.declaration; });
  if (!use.is(TypeUse::Role::Parameter) || function == functions.end()) return std::nullopt;
  const auto isList = [](const Parameter& parameter) {
    return parameter.type->is(Type::Kind::VaList);
  };
  const auto first = std::ranges::find_if(function->parameters, isList);
  const bool isLast = function->parameters.end() - first == 1 && !function->isVariadic;
  const JavaType object = javaLang("Object");
  return Crossing{.java = isLast ? object.variadic() : object.array(),
                  .as = CppShape::Base::VaList,
                  .code = "CXXTRACT_VA_LIST(@value)",
                  .isAddress = true,
                  .includes = {"cxxtract/platform/va_list.h"},
                  .distance = 1};
}

}  // namespace cxxtract
