#include "mapping/callbacks/function_addresses.h"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "mapping/callbacks/functional_interfaces.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/made_up.h"

namespace cxxtract {
namespace {

/// The result, the parameters, and whether `...` follows them.
using Shape = std::tuple<const Type*, std::vector<const Type*>, bool>;

/// For each signature, the first place that takes a pointer to such a function.
std::map<Shape, Parameter> placesIn(const Api& api) {
  std::map<Shape, Parameter> places;
  const auto add = [&](const Declaration& owner, const Type& type,
                       const std::vector<std::string>& names) {
    const Type& function = type.target();
    if (owner.origin == Origin::Own && !owner.skip && function.is(Type::Kind::Function)) {
      places.try_emplace({function.inner, function.parameters, function.isVariadic},
                         Parameter{.type = &function, .callbackParameterNames = names});
    }
  };
  for (const Function& function : api.functions) {
    for (const Parameter& parameter : function.parameters) {
      add(function, *parameter.type, parameter.callbackParameterNames);
    }
  }
  for (const Field& field : api.fields) add(field, *field.type, field.callbackParameterNames);
  for (const Variable& variable : api.variables) {
    if (!variable.type->isConst && variable.kind == Variable::Kind::Variable) {
      add(variable, *variable.type, {});
    }
  }
  if (takesVariableArguments(api)) {
    for (const Alias& alias : api.aliases) add(alias, *alias.type, alias.callbackParameterNames);
  }
  return places;
}

bool hasAddress(const PlanBuilder& builder, const Function& function) {
  const bool isStatic = function.kind == Function::Kind::StaticMethod &&
                        builder.inputs.bindsMembersOf(*function.parent);
  return (isStatic || function.kind == Function::Kind::Free) && function.origin == Origin::Own &&
         function.access == Access::Public && function.templateArguments.empty() &&
         function.operatorSymbol.empty() && !function.isHiddenFriend &&
         !builder.inputs.rules.skipOf(function);
}

void addAddress(PlanBuilder& builder, MemberScope& scope, const Function& function,
                const Parameter& place) {
  const Type* pointer = builder.types.pointerTo(place.type);
  const std::string owner = function.kind == Function::Kind::StaticMethod
                                ? builder.types.simpleSpelling(*function.parent->type) + "::"
                                : "";
  Function address;
  address.name = function.name;
  address.qualifiedName = function.qualifiedName + "::address";
  address.signature = '&' + function.qualifiedName;
  address.position = function.position;
  address.deprecation = function.deprecation;
  address.comment = "/// The function itself, to pass where C++ takes a pointer to one.";
  // The cast picks the overload.
  const std::string cast = builder.inputs.isC() ? '(' + pointer->spelling + ')'
                                                : "static_cast<" + pointer->spelling + '>';
  addMadeUp(scope,
            {.kind = Operation::Kind::Read,
             .name = javaSpelling(builder.inputs.rules.nameOf(function)) + "Ref",
             .result = pointer,
             .expression = fmt::format("{}(&{}{})", cast, owner, function.callee),
             .stored = {.callbackParameterNames = place.callbackParameterNames}},
            std::move(address));
}

}  // namespace

void addFunctionAddresses(PlanBuilder& builder, MemberScopes& scopes) {
  const std::map<Shape, Parameter> places = placesIn(builder.inputs.api);
  if (places.empty()) return;
  for (const Function& function : builder.inputs.api.functions) {
    if (!hasAddress(builder, function)) continue;
    std::vector<const Type*> parameters;
    for (const Parameter& parameter : function.parameters) parameters.push_back(parameter.type);
    const auto place = places.find({function.result, parameters, function.isVariadic});
    if (place != places.end())
      addAddress(builder, scopes.around(function), function, place->second);
  }
}

}  // namespace cxxtract
