

#include "mapping/callbacks/callbacks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/families/carriers.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

Crossing pointerCrossing(PlanBuilder& builder, const Type& type, const Functional& functional,
                         const PointerClasses::Pointer& pointer, const TypeUse& use) {
  Crossing crossing = addressCrossing(builder, *builder.types.pointerTo(type.inner), use);
  if (type.isReference()) {
    crossing.code = use.is(TypeUse::Role::Parameter) ? '*' + crossing.code : crossing.code;
    crossing.isDirect = crossing.isInMemory = false;
  }
  crossing.sort = Sort::Callback;
  crossing.java = functional.name;
  const CppShape object = CppShape::Base::Object;
  crossing.as = type.isReference() ? object.reference() : object.pointer();
  crossing.carrier = pointer.name;
  crossing.distance = 1;
  if (use.is(TypeUse::Role::Parameter)) crossing.dependencies = pointer.dependencies;
  return crossing;
}

CarrierDesign functionDesign(PlanBuilder& builder, const Type& type, const Functional& functional) {
  const std::string functor = offerDeclaration(
      builder, "lambda",
      fmt::format("struct @name {{\n  cxxtract::Lambda lambda;\n"
                  "  {} operator()({}) const {{ return {}; }}\n}};",
                  builder.types.simpleSpelling(*functional.call.result),
                  fmt::join(declaredParameters(builder, functional.call), ", "),
                  thunkCall(builder, functional.call, functional.upcall, "lambda.target()")),
      {functional.upcall.thunk});
  const Type* self = builder.types.constReferenceTo(&type);
  const Parameter number{.name = "number", .type = builder.types.longType()};
  CarrierDesign design{
      .java = functional.name,
      .families = {JavaType(carrierClass("FunctionCarrier"), {functional.name}), functional.name},
      .methods = {functional.metadata()}};
  const auto add = [&](Operation operation) -> CarrierCall& {
    operation.statesLifetimes = true;
    return design.calls.emplace_back(CarrierCall{.operation = std::move(operation)});
  };
  add({.kind = Operation::Kind::Construct, .name = "none$", .expression = "nullptr"});
  add({.kind = Operation::Kind::Construct,
       .name = "calling$",
       .parameters = {number},
       .expression = functor + "{cxxtract::Lambda(@0)}",
       .needs = {functor}})
      .isNeededToPassIn = true;
  add({.name = "target$",
       .receiver = self,
       .result = number.type,
       .expression = fmt::format("cxxtract::target_in<{}>(@self)", functor),
       .needs = {functor}})
      .isNeededToGetOut = true;
  add({.name = "isSet$",
       .receiver = self,
       .result = builder.types.boolType(),
       .expression = "static_cast<bool>(@self)"});
  add({.name = "assign$",
       .receiver = builder.types.referenceTo(&type),
       .parameters = {number},
       .result = builder.types.voidType(),
       .expression = fmt::format("@self = cxxtract::ref<const {}>((void*)@0)", type.spelling)});

  Operation call = functional.call;
  call.receiver = self;
  call.expression = "@self(@all)";
  if (const std::optional<Form> form = matchingForm(builder, functional, call)) {
    design.calls.push_back({.operation = call, .isAlternate = form->style.isAlternate});
  }
  return design;
}

/// C++ copies a std::function to keep it, and the last copy tells Java; unless a field points at
/// it.
bool mayBePointedAt(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record* holder = use.declaration == nullptr ? nullptr : use.declaration->parent;
  return type.is(Type::Kind::Pointer) || (type.isReference() && holder != nullptr &&
                                          builder.inputs.holdings.pointsAt(*holder, *type.inner));
}

}  // namespace

std::optional<Crossing> CallbackFamily::operator()(PlanBuilder& builder, const Type& type,
                                                   const TypeUse& use) {
  const Type* function = type.is(Type::Kind::Function) ? nullptr : signatureOf(type);
  const Functional* functional = function == nullptr ? nullptr : functionals_.find(*function, use);
  if (functional == nullptr) return std::nullopt;
  if (function == &type.target()) {
    return pointerCrossing(builder, type, *functional, pointers_.find(*functional, *function), use);
  }

  std::optional<Crossing> crossing =
      carriedCrossing(builder, type, use, [&](const TypeUse&, const JavaClassName&) {
        return functionDesign(builder, *type.target().unqualified, *functional);
      });
  if (!crossing || crossing->sort != Sort::Carried) return crossing;
  std::ranges::copy(functional->upcall.dependencies, std::back_inserter(crossing->dependencies));
  if (use.is(TypeUse::Role::Parameter) && !mayBePointedAt(builder, type, use)) {
    crossing->sort = Sort::Value;
  }
  return crossing;
}

}  // namespace cxxtract
