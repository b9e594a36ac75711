#include "mapping/forms/text_types.h"

#include <fmt/format.h>
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

bool isStringView(const Type& type) {
  // Another library's stand-in for the standard one would else be an opaque handle.
  return type.is(Type::Kind::Record) && type.record->name == "basic_string_view" &&
         type.record->origin != Origin::Own && !type.record->templateArguments.empty() &&
         type.record->templateArguments.front().type != nullptr;
}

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
  if (!isStandardString(target) && !isStringView(target)) return nullptr;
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

const Type* convertedBy(const Function& function) {
  const auto& parameters = function.parameters;
  const bool converts = function.kind == Function::Kind::Constructor && !function.isExplicit &&
                        function.access == Access::Public && !function.isTried &&
                        !parameters.empty() &&
                        (parameters.size() == 1 || !parameters[1].defaultArgument.empty());
  return converts ? parameters[0].type : nullptr;
}

std::vector<const Type*> textSourcesOf(const Record& record) {
  std::vector<const Type*> sources;
  for (const Function* function : record.functions) {
    const Type* source = convertedBy(*function);
    if (source != nullptr && textCharacterOf(*source) != nullptr) sources.push_back(source);
  }
  return sources;
}

bool isStringClass(const Record& record) {
  return lowerCase(record.name).ends_with("string") && !record.hasTrivialDestructor &&
         !textSourcesOf(record).empty();
}

}  // namespace cxxtract
