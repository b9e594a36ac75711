#include "mapping/families/carriers.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mapping/bind/methods.h"
#include "mapping/bind/route.h"
#include "mapping/bind/storage.h"
#include "mapping/families/families.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

using Dependencies = std::optional<std::vector<std::string>>;

/// What a use of the carrier depends on; nothing if a call that it needs has no form.
Dependencies dependenciesOf(PlanBuilder& builder, const Carrier& carrier,
                            const CarrierDesign& design, bool CarrierCall::* isNeeded) {
  std::vector<std::string> pieces;
  for (size_t i = 0; i < carrier.forms.size(); ++i) {
    if (!(design.calls[i].*isNeeded)) continue;
    if (carrier.forms[i].empty()) return std::nullopt;
    std::ranges::move(piecesOf(builder, carrier.forms[i].front()), std::back_inserter(pieces));
  }
  return pieces;
}

bool hasExpectedTypes(const CarrierCall& call, const Form& form) {
  return (!call.resultType || call.resultType == form.result.java.boxed()) &&
         std::ranges::all_of(call.parameterTypes, [&](const auto& expected) {
           return form.arguments.at(expected.first).crossing.java.boxed() == expected.second;
         });
}

JavaMethod refusalOf(const Carrier& carrier, const CarrierCall& call) {
  const bool makes = call.operation.kind == Operation::Kind::Construct;
  return {.modifiers = {Modifier::Default},
          .result = makes ? carrier.name : call.resultType.value_or(Primitive::Void),
          .name = call.operation.name,
          .parameters = {{.type = JavaType(javaLang("Object")).variadic(), .name = "arguments"}},
          .body = refusal("the binding cannot do this with a " + carrier.record->type->display)};
}

void addCarrierClass(PlanBuilder& builder, const Carrier& carrier, const CarrierDesign& design) {
  JavaClass& type = builder.classes.add(carrier.name);
  type.doc = {.notes = {fmt::format("Internal: carries {}.", carrier.record->type->display)},
              .isInternal = true};
  at::NativeClass native = storageOf(builder, *carrier.record);
  native.isVector = design.isVector;
  type.annotations = {native};
  type.extends = design.families;
  type.methods = design.methods;
  for (size_t i = 0; i < design.calls.size(); ++i) {
    const CarrierCall& call = design.calls[i];
    auto method = bindForms(builder, carrier.forms[i], call.operation.name, {.name = carrier.name});
    if (!method) {
      if (design.callsByName && (call.isNeededToPassIn || call.resultType)) {
        type.methods.push_back(refusalOf(carrier, call));
      }
      continue;
    }
    if (call.hasGenericResult) method->result = method->result->boxed();
    for (const size_t index : call.genericParameters) {
      method->parameters[index].type = method->parameters[index].type.boxed();
    }
    // What the compiler says replaces what the design assumed.
    std::erase_if(type.methods, [&](const JavaMethod& assumed) {
      return assumed.body && assumed.name == method->name;
    });
    type.methods.push_back(std::move(*method));
  }
}

std::optional<Form> formOf(PlanBuilder& builder, const Carrier& carrier, Operation operation,
                           FormStyle style) {
  operation.label = fmt::format("{}::{}", carrier.record->type->display, operation.name);
  operation.ignoresReceiver = operation.receiver == nullptr;
  if (operation.kind == Operation::Kind::Construct) {
    operation.result = carrier.record->type;
    operation.resultClass = carrier.name;
  }
  const size_t count = operation.parameters.size();
  auto made =
      makeForm(builder, std::make_shared<const Operation>(std::move(operation)), count, style);
  Form* form = std::get_if<Form>(&made);
  return form == nullptr ? std::nullopt : std::optional(std::move(*form));
}

std::vector<Form> callFormsOf(PlanBuilder& builder, const Carrier& carrier, const CarrierCall& call,
                              bool asBytes) {
  std::vector<Operation> operations{call.operation};
  if (call.followsConstness) {
    DerivedTypes& types = builder.types;
    operations.push_back(call.operation);
    operations[0].receiver = types.referenceTo(carrier.record->type);
    operations[1].result = types.rvalueReferenceTo(types.constOf(call.operation.result->inner));
  }
  std::vector<Form> forms;
  for (Operation& operation : operations) {
    std::optional<Form> form = formOf(builder, carrier, std::move(operation),
                                      {.asBytes = asBytes, .isAlternate = call.isAlternate});
    if (form && hasExpectedTypes(call, *form)) forms.push_back(std::move(*form));
  }
  return forms;
}

const Carrier& carrierOf(PlanBuilder& builder, const Record& record, bool asBytes,
                         const std::string& variant, const CarrierDesigner& design) {
  const std::string kind = variant + (asBytes ? "Bytes" : "");
  const auto [entry, isNew] = builder.carriers.try_emplace(record.type->spelling + ' ' + kind);
  Carrier& carrier = entry->second;
  if (!isNew) return carrier;
  carrier.record = &record;
  carrier.name = builder.names.invent(builder.inputs.options.carriers(),
                                      identifierFrom(typeWords(*record.type)) + '$' + kind);
  std::optional<CarrierDesign> made =
      design({.role = TypeUse::Role::Result, .style = {.asBytes = asBytes}}, carrier.name);
  if (!made) return carrier;
  // A call may take the carried type itself, after those that are needed to pass it in.
  const CarrierDesign& kept = carrier.design.emplace(std::move(*made));
  for (const CarrierCall& call : kept.calls) {
    std::vector<Form> forms = callFormsOf(builder, carrier, call, asBytes);
    carrier.forms.push_back(std::move(forms));
  }
  builder.classes.defer(carrier.name,
                        [&builder, &carrier, &kept] { addCarrierClass(builder, carrier, kept); });
  return carrier;
}

}  // namespace

std::optional<Crossing> carriedCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use,
                                        const CarrierDesigner& design, const std::string& variant) {
  const Carrier* carrier = &carrierOf(builder, *type.target().record, false, variant, design);
  if (use.style.asBytes && carrier->design && carrier->design->hasNarrowText) {
    carrier = &carrierOf(builder, *carrier->record, true, variant, design);
  }
  if (!carrier->design) return std::nullopt;
  const CarrierDesign& made = *carrier->design;
  const bool isInOut =
      type.isIndirect() && !type.inner->isConst && !type.is(Type::Kind::RvalueReference);
  if (isInOut && !made.isMutable) return referenceFamily(builder, type, use);

  std::optional<Crossing> crossing = objectCrossing(builder, type, use);
  auto dependencies =
      dependenciesOf(builder, *carrier, made,
                     use.is(TypeUse::Role::Parameter) ? &CarrierCall::isNeededToPassIn
                                                      : &CarrierCall::isNeededToGetOut);
  if (!crossing || !dependencies) return std::nullopt;
  crossing->sort = Sort::Carried;
  crossing->java = made.java;
  crossing->carrier = carrier->name;
  crossing->hasNarrowText = made.hasNarrowText;
  crossing->note.clear();
  crossing->isDirect = false;
  std::ranges::move(*dependencies, std::back_inserter(crossing->dependencies));
  return crossing;
}

}  // namespace cxxtract
