#include "mapping/forms/text_types.h"

#include <fmt/format.h>
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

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

}  // namespace cxxtract
