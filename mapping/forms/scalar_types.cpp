#include "mapping/forms/scalar_types.h"
#include "model/type_queries.h"

#include <fmt/format.h>
#include <array>
#include <bit>
#include <climits>

namespace cxxtract {

std::optional<Scalar> scalarOf(const Type& type) {
  if (!isScalar(type)) return std::nullopt;
  if (!type.isNumber()) return Scalar{"int8", "byte", "byte"};  // std::byte
  if (type.is(Type::Kind::Bool)) return Scalar{"bool", "boolean", "boolean"};
  if (type.is(Type::Kind::Floating)) {
    const std::string name = type.size == sizeof(float) ? "float" : "double";
    return Scalar{name, name, name};
  }
  static constexpr std::array kByWidth{"byte", "short", "int", "long"};
  static constexpr std::array kHoldingUnsigned{"int", "int", "long", "long"};
  const auto width = static_cast<size_t>(std::countr_zero(type.size));
  // Plain char is Java's byte on every platform.
  const bool isSigned = type.isSigned || type.unqualified->display == "char";
  return Scalar{fmt::format("{}int{}", isSigned ? "" : "u", type.size * CHAR_BIT),
                isSigned ? kByWidth.at(width) : kHoldingUnsigned.at(width), kByWidth.at(width)};
}

}  // namespace cxxtract
