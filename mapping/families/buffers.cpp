// Pointers to numbers, as arrays; and any other pointer, as a MemorySegment.

#include "contracts/lengths/counts.h"
#include "mapping/families/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

std::optional<Crossing> bufferFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (type.is(Type::Kind::NullPointer) && use.is(TypeUse::Role::Parameter)) {
    return Crossing{.java = memorySegment(),
                    .isAsImplied = true,
                    .code = "nullptr",
                    .isAddress = true,
                    .distance = 9,
                    .note = "@value stands for nullptr: pass null."};
  }
  if (!type.is(Type::Kind::Pointer)) return std::nullopt;
  Crossing crossing = addressCrossing(builder, type, use);
  crossing.sort = Sort::Buffer;
  crossing.java = memorySegment();
  const Type* element = type.inner;
  while (element->is(Type::Kind::Array)) element = element->inner;
  const std::optional<Scalar> scalar = scalarOf(*element);
  crossing.as = shapeOf(type, scalar ? scalar->as : CppShape::Base::Void);
  crossing.isAsImplied = crossing.as == CppShape(CppShape::Base::Void).pointer();
  if (scalar && use.is(TypeUse::Role::Parameter)) {
    if (!use.style.isAlternate) crossing.java = JavaType(scalar->sameWidth).array();
    crossing.distance = 1 + scalarFamily(builder, *element, use).value_or(Crossing{}).distance;
    // Such a library's text is unsigned char, and only the length of text may be negative.
    if (scalar->as == CppShape::Base::Uint8 && type.inner->isConst && type.inner == element &&
        use.isCounted && !use.style.isAlternate &&
        namesTerminatedLength(builder.inputs.api).value) {
      crossing.as = shapeOf(type, CppShape::Base::Char);
    }
  } else if (use.style.takesArrays) {
    crossing.java = JavaType(Primitive::Byte).array();
    crossing.isAsImplied = false;
  }
  return crossing;
}

}  // namespace cxxtract
