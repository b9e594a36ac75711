#include "mapping/forms/crossing.h"

#include <fmt/format.h>

#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// `const int&` and `T* const&` say no more to Java than `int` and `T*`.
bool isReferenceToValue(const Type& type, const TypeUse& use) {
  if (!type.isReference() || use.is(TypeUse::Role::Memory)) return false;
  const Type& target = *type.inner;
  const bool isSmall = target.isNumber() || target.is(Type::Kind::Enum) ||
                       target.is(Type::Kind::Other) || target.is(Type::Kind::Pointer) ||
                       target.is(Type::Kind::MemberPointer);
  const bool isKept =
      use.is(TypeUse::Role::Parameter) && use.outlivesTemporaries && target.isNumber();
  return isSmall && (type.is(Type::Kind::RvalueReference) || (target.isConst && !isKept));
}

}  // namespace

std::optional<Crossing> crossingOf(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (isReferenceToValue(type, use)) {
    std::optional<Crossing> value = crossingOf(builder, *type.inner->unqualified, use);
    if (value) value->isDirect = value->isInMemory = false;
    return value;
  }
  if (type.isReference() && use.is(TypeUse::Role::Memory)) return std::nullopt;
  for (const auto& family : builder.families) {
    if (auto crossing = family(builder, type, use)) return crossing;
  }
  return std::nullopt;
}

Annotations annotationsOf(const Crossing& crossing) {
  Annotations annotations;
  if (!crossing.isAsImplied || crossing.carrier || crossing.asType) {
    annotations.emplace_back(at::As{crossing.as, crossing.asType, crossing.carrier});
  }
  annotations.insert(annotations.end(), crossing.annotations.begin(), crossing.annotations.end());
  return annotations;
}

CppShape shapeOf(const Type& type, const CppShape& base) {
  const CppShape target = base.constIf(type.target().isConst);
  if (type.is(Type::Kind::Pointer)) return target.pointer();
  if (type.is(Type::Kind::Reference)) return target.reference();
  return type.is(Type::Kind::RvalueReference) ? target.rvalueReference() : target;
}

std::string castTo(const PlanBuilder& builder, const Type& type) {
  const std::string& spelling = type.unqualified->spelling;
  if (builder.inputs.isC()) return fmt::format("({})@value", spelling);
  const bool isCode = type.is(Type::Kind::Pointer) && type.inner->is(Type::Kind::Function);
  return fmt::format("{}_cast<{}>(@value)", isCode ? "reinterpret" : "static", spelling);
}

std::string scalarOut(const PlanBuilder& builder, const Type& type) {
  if (!builder.inputs.isC()) return "cxxtract::out(@value)";
  if (type.is(Type::Kind::Floating)) {
    return fmt::format("cxxtract_from_{}(@value)", type.size == sizeof(float) ? "float" : "double");
  }
  return "(cxxtract_slot)(@value)";
}

Crossing addressCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  Crossing crossing{.isAddress = true};
  const bool isParameter = use.is(TypeUse::Role::Parameter);
  if (type.is(Type::Kind::Pointer)) {
    crossing.code = isParameter ? castTo(builder, type) : scalarOut(builder, type);
    crossing.isDirect = crossing.isInMemory = true;
  } else if (!isParameter) {
    crossing.code =
        builder.inputs.isC() ? "(cxxtract_slot)&(@value)" : "cxxtract::out_address(@value)";
  } else if (builder.inputs.isC()) {
    crossing.code = fmt::format("*({})@value", builder.types.pointerTo(&type)->spelling);
  } else {
    crossing.code =
        fmt::format("cxxtract::{}<{}>(@value)",
                    type.is(Type::Kind::RvalueReference) ? "moved" : "ref", type.target().spelling);
  }
  return crossing;
}

}  // namespace cxxtract
