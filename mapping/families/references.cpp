// Out and in-out parameters and reference results, as Ref.

#include "mapping/families/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

std::optional<Crossing> referenceFamily(PlanBuilder& builder, const Type& type,
                                        const TypeUse& use) {
  if (!type.isIndirect()) return std::nullopt;
  const Type* target = type.inner;
  // A pointer to `_Complex` numbers is a buffer, as one to any other numbers is.
  if (type.is(Type::Kind::Pointer) && target->is(Type::Kind::Other)) return std::nullopt;
  Crossing crossing = addressCrossing(builder, type, use);
  crossing.sort = Sort::Reference;
  crossing.distance = type.is(Type::Kind::Pointer) ? 1 : 0;

  if (const std::optional<Scalar> scalar = scalarOf(*target)) {
    if (type.is(Type::Kind::Pointer)) return std::nullopt;
    crossing.java = specialised("Ref", scalar->value);
    crossing.as = shapeOf(type, scalar->as);
    crossing.distance = scalarFamily(builder, *target, use).value_or(Crossing{}).distance;
    return crossing;
  }
  // What comes back through a `char**` is text, though a lone `char*` is a buffer.
  const Type* stored = target->unqualified;
  if (target->is(Type::Kind::Pointer) && codeUnitOf(*target->inner)) {
    stored = builder.types.pointerTo(builder.types.constOf(target->inner));
  }
  TypeUse inside = use.nested(TypeUse::Role::Memory);
  inside.name = use.name;
  const std::optional<Crossing> inner =
      target->is(Type::Kind::Array) ? std::nullopt : crossingOf(builder, *stored, inside);
  if (!inner || !inner->isInMemory) return std::nullopt;
  crossing.java = JavaType(runtimeClass("Ref"), {inner->java});
  crossing.as = shapeOf(type, inner->as);
  crossing.carrier = inner->carrier;
  crossing.dependencies = inner->dependencies;
  crossing.hasNarrowText = inner->hasNarrowText;
  return crossing;
}

}  // namespace cxxtract
