#include "mapping/callbacks/function_wrappers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/families/carriers.h"
#include "mapping/forms/plan_builder.h"

namespace cxxtract {
namespace {

CarrierDesign functionDesign(PlanBuilder& builder, const Type& type, const Functional& functional) {
  const std::string functor = offerDeclaration(
      builder, "lambda",
      fmt::format("struct @name {{\n  cxxtract::Lambda lambda;\n"
                  "  {} operator()({}) const{} {{ return {}; }}\n}};",
                  builder.types.simpleSpelling(*functional.call.result),
                  fmt::join(declaredParameters(builder, functional.call), ", "),
                  type.record->wrappedFunction->isNoexcept ? " noexcept" : "",
                  thunkCall(builder, functional.call, functional.upcall, "lambda.target()")),
      {functional.upcall.thunk});
  const Type* self = builder.types.constReferenceTo(&type);
  const Parameter number{.name = "number", .type = builder.types.longType()};
  CarrierDesign design{
      .java = functional.name,
      .families = {JavaType(carrierClass("FunctionCarrier"), {functional.name}), functional.name},
      .methods = functional.metadata()};
  const auto add = [&](Operation operation) -> CarrierCall& {
    operation.statesLifetimes = true;
    operation.includes = {"cxxtract/callback.h"};
    return design.calls.emplace_back(CarrierCall{.operation = std::move(operation)});
  };
  add({.kind = Operation::Kind::Construct, .name = "none$"});
  add({.kind = Operation::Kind::Construct,
       .name = "calling$",
       .parameters = {number},
       .expression = functor + "{cxxtract::Lambda(@0)}",
       .needs = {functor}})
      .isNeededToPassIn = true;
  add({.name = "target$",
       .receiver = self,
       .result = number.type,
       .expression = fmt::format("cxxtract::target_in<{}>(@self, 0)", functor),
       .needs = {functor}})
      .isNeededToGetOut = true;
  add({.name = "isSet$",
       .receiver = self,
       .result = builder.types.boolType(),
       .expression = "cxxtract::is_set(@self, 0)"});
  add({.name = "assign$",
       .receiver = builder.types.referenceTo(&type),
       .parameters = {number},
       .result = builder.types.voidType(),
       .expression =
           fmt::format("@self = cxxtract::{}{}>((void*)@0)",
                       type.record->claimsCopyable ? "ref<const " : "moved<", type.spelling)});

  Operation call = functional.call;
  call.receiver = self;
  // Some have no const operator(), and Java has no const functions.
  call.expression = fmt::format("const_cast<{}&>(@self)(@all)", type.spelling);
  // This stands unless the call compiles.
  design.methods.push_back(functional.refusedCall());
  if (const std::optional<Form> form = matchingForm(builder, functional, call)) {
    design.calls.push_back({.operation = call, .isAlternate = form->style.isAlternate});
  }
  return design;
}

/// C++ copies a wrapper to keep it, and the last copy tells Java; unless a field points at
/// it.
bool mayBePointedAt(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record* holder = use.declaration == nullptr ? nullptr : use.declaration->parent;
  return type.is(Type::Kind::Pointer) || (type.isReference() && holder != nullptr &&
                                          builder.inputs.holdings.pointsAt(*holder, *type.inner));
}

}  // namespace

std::optional<Crossing> owningWrapperCrossing(PlanBuilder& builder, const Type& type,
                                              const Functional& functional, const TypeUse& use) {
  std::optional<Crossing> crossing =
      carriedCrossing(builder, type, use, [&](const TypeUse&, const JavaClassName&) {
        return functionDesign(builder, *type.target().unqualified, functional);
      });
  if (!crossing || crossing->sort != Sort::Carried) return crossing;
  std::ranges::copy(functional.upcall.dependencies, std::back_inserter(crossing->dependencies));
  if (use.is(TypeUse::Role::Parameter) && !mayBePointedAt(builder, type, use)) {
    crossing->sort = Sort::Value;
  }
  return crossing;
}

}  // namespace cxxtract
