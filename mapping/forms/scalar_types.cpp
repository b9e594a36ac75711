#include "mapping/forms/scalar_types.h"
#include <array>
#include <bit>

#include "model/text.h"
#include "model/type_queries.h"

namespace cxxtract {

std::optional<Scalar> scalarOf(const Type& type) {
  using Base = CppShape::Base;
  using enum Primitive;
  static constexpr std::array<Scalar, 4> kSigned{{{Base::Int8, Byte, Byte},
                                                  {Base::Int16, Short, Short},
                                                  {Base::Int32, Int, Int},
                                                  {Base::Int64, Long, Long}}};
  static constexpr std::array<Scalar, 4> kUnsigned{{{Base::Uint8, Int, Byte},
                                                    {Base::Uint16, Int, Short},
                                                    {Base::Uint32, Long, Int},
                                                    {Base::Uint64, Long, Long}}};
  if (!isScalar(type)) return std::nullopt;
  if (type.is(Type::Kind::Bool)) return Scalar{Base::Bool, Boolean, Boolean};
  if (type.is(Type::Kind::Floating)) {
    return type.size == sizeof(float) ? Scalar{Base::Float, Float, Float}
                                      : Scalar{Base::Double, Double, Double};
  }
  // std::byte and plain char are Java's byte on every platform.
  const std::string& name = type.unqualified->display;
  if (!type.isNumber() || name == "char") return kSigned.front();
  const Scalar& scalar = (type.isSigned ? kSigned : kUnsigned).at(std::countr_zero(type.size));
  // These two have the same Java types on every platform too, though Windows has fewer bits.
  if (name == "wchar_t") {
    return type.size == sizeof(char32_t) ? Scalar{Base::Int32, Int, Int}
                                         : Scalar{scalar.as, Int, Int, true};
  }
  if (name == "long" || name == "unsigned long") {
    return Scalar{scalar.as, Long, Long, scalar.sameWidth != Long};
  }
  return scalar;
}

JavaClassName specialised(const std::string& outer, Primitive primitive) {
  return runtimeClass(outer).nested("Of" + capitalised(keywordOf(primitive)));
}

}  // namespace cxxtract
