// Strings that have to exist as objects: out parameters, elements, and those whose address is kept.

#include "mapping/families/families.h"
#include "mapping/standard/designer.h"
#include "mapping/standard/families.h"

namespace cxxtract {

std::optional<Crossing> stringFamily(Context& context, const Type& type, const Use& use) {
  const Type& string = *type.target().unqualified;
  if (!isStandardString(string)) return std::nullopt;
  const bool isKept = use.is(Use::Role::Parameter) && use.outlivesTemporaries;
  const bool isMereText = !type.is(Type::Kind::Pointer) && textCharacterOf(type) != nullptr;
  if (isMereText && !use.is(Use::Role::Memory) && !(isKept && type.isIndirect())) return {};

  return carriedCrossing(context, type, use, [&](const Use& inside, const JavaCode&) {
    const Crossing text = textCrossing(*textCharacterOf(string), inside);
    Designer designer(context, *string.record, text.java, "Carrier", {text.java},
                      "cxxtract/text.h");
    designer.construct("fromJava").isNeededToPassIn = true;
    designer.with("value", &string);
    designer.query("toJava", context.types.constReferenceTo(&string), "@self").isNeededToGetOut =
        true;
    designer.addValueCalls();
    CarrierDesign design = designer.finish();
    design.hasNarrowText = text.hasNarrowText;
    return design;
  });
}

}  // namespace cxxtract
