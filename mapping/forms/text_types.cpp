#include "mapping/forms/text_types.h"

namespace cxxtract {

Crossing textCrossing(const Type& character, const TypeUse& use) {
  using enum CppShape::Base;
  const CppShape::Base unit = codeUnitOf(character).value_or(Char);
  const bool isNarrow = unit == Char;
  const CppShape::Base wide = unit == Char16 ? String16 : String32;
  return {.java = isNarrow && use.style.asBytes ? JavaType(Primitive::Byte).array()
                                                : javaLang("String"),
          .as = isNarrow ? String : wide,
          .isAddress = true,
          .includes = {"cxxtract/text.h"},
          .hasNarrowText = isNarrow,
          .distance = character.unqualified->display == "char" ? 0 : 10};
}

Crossing textInArray(const Type& array, const TypeUse& use) {
  Crossing crossing = textCrossing(*array.inner, use);
  crossing.as = CppShape(CppShape::Base::Char).constIf(array.isConst).array(array.length);
  crossing.isInMemory = true;
  return crossing;
}

}  // namespace cxxtract
