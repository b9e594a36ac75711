// Terminated text, strings and string views, as String or as bytes.

#include <fmt/format.h>

#include "mapping/families/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

Crossing terminated(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  Crossing crossing = addressCrossing(builder, type, use);
  const Crossing text = textCrossing(*type.inner, use);
  crossing.sort = Sort::Text;
  crossing.java = text.java;
  crossing.hasNarrowText = text.hasNarrowText;
  crossing.distance = text.distance + 2;
  crossing.as = shapeOf(type, *codeUnitOf(*type.inner));
  crossing.isAsImplied = text.hasNarrowText && !use.style.asBytes;
  if (use.is(TypeUse::Role::Result) && use.outlivesTemporaries && !use.isCounted) {
    crossing = text;
    crossing.code = "cxxtract::out_terminated(@value, @result)";
  }
  return crossing;
}

}  // namespace

std::optional<Crossing> textFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  // A view that comes back by reference is read, as one by value is.
  const bool isViewResult =
      use.is(TypeUse::Role::Result) && type.isReference() && isStringView(*type.inner);
  const Type* character = textCharacterOf(isViewResult ? *type.inner : type);
  if (character == nullptr) return std::nullopt;
  if (type.is(Type::Kind::Pointer)) return terminated(builder, type, use);
  if (use.is(TypeUse::Role::Memory)) return std::nullopt;

  const Type& string = *type.target().unqualified;
  Crossing crossing = textCrossing(*character, use);
  if (use.is(TypeUse::Role::Result)) {
    crossing.code = "cxxtract::out_text(@value, @result)";
    return crossing;
  }
  const std::string made = fmt::format("cxxtract::text<{}>(@value)", string.spelling);
  // A const reference must not pick an overload that takes an rvalue.
  if (!type.is(Type::Kind::Reference)) {
    crossing.code = made;
  } else if (isStandardString(string)) {
    crossing.code = fmt::format("cxxtract::LentText<{}>(@value).get()", string.spelling);
  } else {
    crossing.code = fmt::format("static_cast<{}>({})", type.spelling, made);
  }
  if (isStringView(string)) {
    crossing.sort = Sort::Text;
    ++crossing.distance;
  }
  return crossing;
}

}  // namespace cxxtract
