// Terminated text, strings and string views, as String or as bytes.

#include <fmt/format.h>

#include "mapping/families/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool isView(const Type& type) {
  // Another library's stand-in for the standard one would else be an opaque handle.
  return type.is(Type::Kind::Record) && type.record->name == "basic_string_view" &&
         type.record->origin != Origin::Own && !type.record->templateArguments.empty() &&
         type.record->templateArguments.front().type != nullptr;
}

Crossing terminated(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  Crossing crossing = addressCrossing(builder, type, use);
  const Crossing text = textCrossing(*type.inner, use);
  crossing.sort = Crossing::Sort::Text;
  crossing.java = text.java;
  crossing.hasNarrowText = text.hasNarrowText;
  crossing.distance = text.distance + 2;
  crossing.as = fmt::format("const {}*", codeUnitOf(*type.inner).value_or(""));
  crossing.isAsImplied = text.hasNarrowText && !use.style.asBytes;
  if (use.is(TypeUse::Role::Result) && use.outlivesTemporaries && !use.isCounted) {
    crossing = text;
    crossing.code = "cxxtract::out_terminated(@value, @result)";
  }
  return crossing;
}

}  // namespace

std::optional<std::string> codeUnitOf(const Type& type) {
  const std::string& name = type.unqualified->display;
  if (name == "char" || name == "char8_t") return "char";
  if (name == "char16_t" || name == "char32_t" || name == "wchar_t") {
    return type.size == sizeof(char16_t) ? "char16" : "char32";
  }
  return std::nullopt;
}

bool isStandardString(const Type& type) {
  return type.is(Type::Kind::Record) && type.record->templateName == "std::basic_string" &&
         codeUnitOf(*type.record->templateArguments.front().type);
}

const Type* textCharacterOf(const Type& type) {
  const Type& target = type.target();
  if (type.is(Type::Kind::Pointer)) return target.isConst && codeUnitOf(target) ? &target : nullptr;
  if (type.is(Type::Kind::Reference) && !target.isConst) return nullptr;
  if (!isStandardString(target) && !isView(target)) return nullptr;
  const Type* character = target.record->templateArguments.front().type;
  return codeUnitOf(*character) ? character : nullptr;
}

Crossing textCrossing(const Type& character, const TypeUse& use) {
  const std::string unit = codeUnitOf(character).value_or("char");
  const bool isNarrow = unit == "char";
  return {.java = isNarrow && use.style.asBytes ? "byte[]" : javaLang("String"),
          .as = replaced(unit, "char", "string"),
          .isAddress = true,
          .includes = {"cxxtract/text.h"},
          .hasNarrowText = isNarrow,
          .distance = character.unqualified->display == "char" ? 0 : 10};
}

Crossing textInArray(const Type& array, const TypeUse& use) {
  Crossing crossing = textCrossing(*array.inner, use);
  crossing.as = fmt::format("{}char[{}]", array.isConst ? "const " : "",
                            array.length ? std::to_string(*array.length) : "");
  crossing.isInMemory = true;
  return crossing;
}

std::optional<Crossing> textFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Type* character = textCharacterOf(type);
  if (character == nullptr) return std::nullopt;
  if (type.is(Type::Kind::Pointer)) return terminated(builder, type, use);
  if (use.is(TypeUse::Role::Memory)) return std::nullopt;

  const Type& string = *type.target().unqualified;
  Crossing crossing = textCrossing(*character, use);
  if (use.is(TypeUse::Role::Result)) {
    crossing.code = "cxxtract::out_text(@value, @result)";
    return crossing;
  }
  // A const reference must not pick an overload that takes an rvalue.
  const std::string made = fmt::format("cxxtract::text<{}>(@value)", string.spelling);
  crossing.code = type.is(Type::Kind::Reference)
                      ? fmt::format("static_cast<{}>({})", type.spelling, made)
                      : made;
  if (isView(string)) {
    crossing.sort = Crossing::Sort::Text;
    ++crossing.distance;
  }
  return crossing;
}

}  // namespace cxxtract
