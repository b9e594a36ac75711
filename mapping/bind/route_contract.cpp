#include "mapping/bind/route_contract.h"

#include <algorithm>

#include "contracts/contracts.h"
#include "mapping/forms/plan_builder.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

Call callOf(PlanBuilder& builder, const Form& form) {
  const Operation& operation = *form.operation;
  const bool reads = operation.kind == Operation::Kind::Read;
  const bool givesView =
      reads && operation.stored.type != nullptr && operation.result->is(Type::Kind::Record);
  Call call{
      .signature = signatureOf(operation),
      .resultSort = form.result.sort,
      .resultType = givesView ? builder.types.referenceTo(operation.result) : operation.result,
      .readsInPlace = reads && form.isAtOffset(),
      .statesLifetimes = operation.statesLifetimes};
  for (const Argument& argument : form.arguments) {
    if (form.parameterOf(argument) == nullptr) continue;
    call.arguments.push_back(
        {argument.index, argument.crossing.sort, argument.crossing.as.isSizedText()});
  }
  return call;
}

bool hasCounter(PlanBuilder& builder, const MemberScope& owner, const std::string& name) {
  const auto counts = [&](const Form& form) {
    const Type& result = *form.operation->result;
    return result.is(Type::Kind::Integer) && isScalar(result) && constOperandsOf(form) == 1 &&
           std::holds_alternative<Route>(routeOf(builder, form));
  };
  const auto found = owner.visible.find(name + "()");
  return found != owner.visible.end() &&
         std::ranges::any_of(found->second.front()->group->forms, counts);
}

std::vector<std::string> methodNamesOf(const MemberScope& owner) {
  std::vector<std::string> names;
  for (const OperationPtr& operation : owner.operations) names.push_back(operation->name);
  return names;
}

}  // namespace

Contract contractOf(PlanBuilder& builder, const Route& route, const MemberScope& owner) {
  const BoundClass bound{
      .record = owner.record,
      .hasCounter = [&](const std::string& name) { return hasCounter(builder, owner, name); },
      .methodNames = [&] { return methodNamesOf(owner); }};
  return contractOf(callOf(builder, route.form), route.form.declared, bound,
                    builder.inputs.background(), route.facts);
}

}  // namespace cxxtract
