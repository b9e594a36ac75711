// Numbers, as the primitives that hold all their values.

#include <fmt/format.h>

#include <algorithm>

#include "mapping/families/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

int distanceOf(const Type& type, const Scalar& scalar, const Target& target) {
  const std::string& name = type.unqualified->display;
  if (name == "char" || name == "int" || name == "long" || name == "short") return 0;
  if (!type.is(Type::Kind::Integer)) return 0;
  if (name.find("char") != std::string::npos && name.ends_with("_t")) return 5;
  if (type.isSigned) return 1;
  // That is size_t, which comes before `unsigned` on every platform.
  if (name == "unsigned " + target.int64Spelling) return 2;
  return (scalar.value == scalar.sameWidth ? 2 : 3) + (name.ends_with("long long") ? 2 : 0);
}

/// Where `char` is unsigned, such a field is still Java's byte, but has no sign to extend.
bool isUnsignedCharBits(const Type& type, const Declaration* declaration) {
  return type.unqualified->display == "char" && !type.isSigned && declaration != nullptr &&
         declaration->parent != nullptr &&
         std::ranges::any_of(declaration->parent->fields, [&](const Field* field) {
           return field == declaration && field->bitWidth;
         });
}

Crossing primitive(PlanBuilder& builder, const Type& type, const Scalar& scalar,
                   const TypeUse& use) {
  Crossing crossing{.java = scalar.value, .as = scalar.as, .isDirect = true, .isInMemory = true};
  // By itself, a primitive stands for the signed type of its width.
  crossing.isAsImplied =
      scalar.value == scalar.sameWidth && !scalar.isWidened && scalar.as != CppShape::Base::Uint64;
  if (isUnsignedCharBits(type, use.declaration)) {
    crossing.as = CppShape::Base::Uint8;
    crossing.isAsImplied = false;
  }
  crossing.distance = distanceOf(type, scalar, builder.inputs.api.compilation.target);
  if (!use.is(TypeUse::Role::Parameter)) {
    crossing.code = scalarOut(builder, type);
  } else if (type.is(Type::Kind::Floating)) {
    crossing.code = fmt::format("cxxtract_{}(@value)", keywordOf(scalar.value));
  } else {
    crossing.code = castTo(builder, type);
  }
  return crossing;
}

/// A number that no slot holds, and that crosses by its address.
Crossing inMemory(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  Crossing crossing = addressCrossing(builder, *builder.types.constOf(&type), use);
  crossing.isInMemory = true;
  if (!use.is(TypeUse::Role::Parameter)) {
    crossing.code = builder.inputs.isC() ? "CXXTRACT_OUT_VALUE(@result, @value)"
                                         : fmt::format("cxxtract::out(::new (@result) {}(@value))",
                                                       type.unqualified->spelling);
  }
  return crossing;
}

/// No primitive holds these, and a narrower one would lose digits in silence.
std::optional<Crossing> wide(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const bool isInteger = type.is(Type::Kind::Integer);
  if (!isInteger && type.unqualified->display != "long double") return std::nullopt;
  Crossing crossing = inMemory(builder, type, use);
  crossing.java = JavaClassName{"java.math", isInteger ? "BigInteger" : "BigDecimal"};
  const CppShape::Base integer = type.isSigned ? CppShape::Base::Int128 : CppShape::Base::Uint128;
  crossing.as = isInteger ? integer : CppShape::Base::LongDouble;
  crossing.distance = isInteger && !type.isSigned ? 1 : 0;
  return crossing;
}

/// `_Complex` and 16-bit floats. An overload for `std::complex` or `float` keeps the name.
std::optional<Crossing> extended(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  constexpr int kDistance = 8;
  const std::string& name = type.unqualified->display;
  if (name == "_Complex float" || name == "_Complex double") {
    Crossing crossing = inMemory(builder, type, use);
    const bool isFloat = name == "_Complex float";
    crossing.java = runtimeClass("Complex");
    crossing.as = isFloat ? CppShape::Base::ComplexFloat : CppShape::Base::ComplexDouble;
    crossing.distance = kDistance + (isFloat ? 1 : 0);
    return crossing;
  }
  if (name != "_Float16" && name != "__fp16" && name != "__bf16") return std::nullopt;
  return Crossing{.java = Primitive::Float,
                  .as = CppShape::Base::Float,
                  .isAsImplied = true,
                  .code = use.is(TypeUse::Role::Parameter)
                              ? fmt::format("({})cxxtract_float(@value)", name)
                              : "cxxtract_from_float((float)(@value))",
                  .distance = kDistance};
}

}  // namespace

std::optional<Crossing> scalarFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (type.is(Type::Kind::Void) && use.is(TypeUse::Role::Result)) {
    return Crossing{.java = Primitive::Void, .isAsImplied = true, .isDirect = true};
  }
  if (type.is(Type::Kind::Other)) return extended(builder, type, use);
  const std::optional<Scalar> scalar = scalarOf(type);
  if (!scalar && !type.isNumber()) return std::nullopt;
  return scalar ? primitive(builder, type, *scalar, use) : wide(builder, type, use);
}

std::optional<Crossing> enumFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (!type.is(Type::Kind::Enum) || !scalarOf(*type.enumeration->underlying)) return std::nullopt;
  return Crossing{
      .java = builder.javaOf(*type.enumeration),
      .as = CppShape::Base::Object,
      .isAsImplied = true,
      .code = use.is(TypeUse::Role::Parameter) ? castTo(builder, type) : scalarOut(builder, type),
      .isDirect = true,
      .isInMemory = true};
}

}  // namespace cxxtract
