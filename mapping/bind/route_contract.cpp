#include "mapping/bind/route_contract.h"

#include <algorithm>

#include "contracts/contracts.h"
#include "contracts/holdings/class_kinds.h"
#include "mapping/forms/object_crossing.h"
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
      .canDelete =
          [&builder](const Record& record) {
            const std::optional<std::string> destroy = destroyStubOf(builder, record);
            return destroy && !builder.stubs.failureOf(*destroy);
          },
      .statesLifetimes = operation.statesLifetimes};
  for (const Argument& argument : form.arguments) {
    if (form.parameterOf(argument) == nullptr) continue;
    call.arguments.push_back(
        {argument.index, argument.crossing.sort, argument.crossing.as.isSizedText()});
  }
  return call;
}

/// The form that takes objects of a string class shows what happens to those made from text.
bool keepsStringObject(PlanBuilder& builder, const Form& form) {
  const auto routed =
      routeOf(builder, restyled(builder, form, {.isAlternate = form.style.isAlternate}));
  const Route* plain = std::get_if<Route>(&routed);
  if (plain == nullptr) return false;
  const Contract contract = contractOf(builder, *plain);
  return std::ranges::any_of(form.arguments, [&](const Argument& argument) {
    const Parameter* parameter = form.parameterOf(argument);
    const Record* made = parameter == nullptr ? nullptr : convertibleClass(*parameter->type);
    return made != nullptr && isStringClass(*made) && parameter->type->isReference() &&
           !contract.parameters[argument.index].keptBy.value.empty();
  });
}

}  // namespace

Contract contractOf(PlanBuilder& builder, const Route& route) {
  return contractOf(callOf(builder, route.form), route.form.declared, builder.inputs.background(),
                    {route.facts, route.code});
}

bool keepsTemporary(PlanBuilder& builder, const Route& route) {
  const Form& form = route.form;
  if (form.operation->function == nullptr) return false;
  if (form.style.makesStrings && keepsStringObject(builder, form)) return true;
  const auto isMadeString = [&](const Argument& argument) {
    const Parameter* parameter = form.parameterOf(argument);
    return argument.crossing.sort == Sort::Value && parameter != nullptr &&
           parameter->type->is(Type::Kind::Reference) && isStandardString(*parameter->type->inner);
  };
  return route.code != nullptr && !route.code->temporaryHolders.empty() &&
         std::ranges::any_of(form.arguments, isMadeString);
}

}  // namespace cxxtract
