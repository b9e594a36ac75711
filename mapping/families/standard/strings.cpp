// Strings that have to exist as objects: out parameters, elements, and those whose address is kept.

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"

namespace cxxtract {
namespace {

std::optional<CarrierDesign> designString(PlanBuilder& builder, const Record& record,
                                          const TypeUse& inside) {
  const Crossing text = textCrossing(*textCharacterOf(*record.type), inside);
  CarrierBuilder calls(builder, record, text.java, "Carrier", {text.java}, "cxxtract/text.h");
  calls.construct("fromJava");
  calls.with("value", record.type).isNeededToPassIn = true;
  calls.query("toJava", builder.types.constReferenceTo(record.type), "@self").isNeededToGetOut =
      true;
  calls.addValueCalls();
  CarrierDesign design = calls.finish();
  design.hasNarrowText = text.hasNarrowText;
  return design;
}

}  // namespace

std::optional<Crossing> stringFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (!isStandardString(type.target())) return std::nullopt;
  const bool isKept =
      use.is(TypeUse::Role::Parameter) &&
      (use.outlivesTemporaries || (use.style.holdsStrings && type.is(Type::Kind::Reference))) &&
      type.isIndirect();
  const bool isMereText =
      textCharacterOf(type) != nullptr && !use.is(TypeUse::Role::Memory) && !isKept;
  return isMereText ? std::nullopt : carry(builder, type, use, designString);
}

}  // namespace cxxtract
