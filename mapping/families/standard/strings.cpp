// Strings that have to exist as objects: out parameters, elements, and those whose address is kept.

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"

namespace cxxtract {
namespace {

std::optional<CarrierDesign> designString(Context& context, const Record& record,
                                          const Use& inside) {
  const Crossing text = textCrossing(*textCharacterOf(*record.type), inside);
  Designer designer(context, record, text.java, "Carrier", {text.java}, "cxxtract/text.h");
  designer.construct("fromJava");
  designer.with("value", record.type).isNeededToPassIn = true;
  designer.query("toJava", context.types.constReferenceTo(record.type), "@self").isNeededToGetOut =
      true;
  designer.addValueCalls();
  CarrierDesign design = designer.finish();
  design.hasNarrowText = text.hasNarrowText;
  return design;
}

}  // namespace

std::optional<Crossing> stringFamily(Context& context, const Type& type, const Use& use) {
  if (!isStandardString(type.target())) return std::nullopt;
  const bool isKept = use.is(Use::Role::Parameter) && use.outlivesTemporaries && type.isIndirect();
  const bool isMereText = textCharacterOf(type) != nullptr && !use.is(Use::Role::Memory) && !isKept;
  return isMereText ? std::nullopt : carry(context, type, use, designString);
}

}  // namespace cxxtract
