#include "mapping/forms/variadic.h"

#include <algorithm>

namespace cxxtract {
namespace {

constexpr std::uint64_t kFloatRegisters = 8;
constexpr std::uint64_t kRegisterSize = 8;

bool mayHoldFloats(const Type& type) {
  if (type.is(Type::Kind::Array)) return mayHoldFloats(*type.inner);
  if (!type.is(Type::Kind::Record))
    return type.is(Type::Kind::Floating) || type.is(Type::Kind::Other);
  const Record& record = *type.record;
  return !record.isComplete ||
         std::ranges::any_of(record.storedTypes, [](auto* each) { return mayHoldFloats(*each); }) ||
         std::ranges::any_of(record.bases,
                             [](auto& base) { return mayHoldFloats(*base.record->type); });
}

/// At most. A value of over two registers travels in memory (x86-64 psABI, 3.2.3).
std::uint64_t floatRegistersOf(const Type& type) {
  const std::uint64_t registers = (type.size + kRegisterSize - 1) / kRegisterSize;
  return registers <= 2 && mayHoldFloats(type) ? registers : 0;
}

}  // namespace

Crossing variadicCrossing(const Operation& operation) {
  std::uint64_t room = kFloatRegisters;
  for (const Parameter& parameter : operation.parameters) {
    room -= std::min(room, floatRegistersOf(*parameter.type));
  }
  return {.java = JavaType(javaLang("Object")).variadic(),
          .as = room == kFloatRegisters ? CppShape() : CppShape(CppShape::Base::Double).array(room),
          .isAsImplied = room == kFloatRegisters,
          .code = "CXXTRACT_VARARGS(@value)",
          .isAddress = true,
          .isDirect = true,
          .includes = {"cxxtract/varargs.h"}};
}

}  // namespace cxxtract
