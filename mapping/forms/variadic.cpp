#include "mapping/forms/variadic.h"

#include <algorithm>
#include <ranges>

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

/// The size of the smallest float in it; where that is not plain, of the smallest that there is.
std::uint64_t smallestFloatIn(const Type& type) {
  if (type.is(Type::Kind::Floating)) return type.size;
  if (type.is(Type::Kind::Array)) return smallestFloatIn(*type.inner);
  const bool isSimple = type.is(Type::Kind::Record) && type.record->bases.empty() &&
                        !type.record->storedTypes.empty();
  if (!isSimple) return 2;
  return std::ranges::min(type.record->storedTypes | std::views::transform([](const Type* each) {
                            return smallestFloatIn(*each);
                          }));
}

/// At most.
std::uint64_t floatRegistersOf(const Type& type, const Target& target) {
  // On Windows, variable arguments take the integers' places.
  if (target.is(Target::System::Windows) || !mayHoldFloats(type)) return 0;
  if (target.is(Target::Architecture::AArch64)) {
    // A struct of up to four floats or vectors has a register for each (AAPCS64, 6.8.2).
    constexpr std::uint64_t kMostMembers = 4;
    constexpr std::uint64_t kLargestMember = 16;
    return type.size > kMostMembers * kLargestMember
               ? 0
               : std::min(kMostMembers, type.size / smallestFloatIn(type));
  }
  // A value of over two registers travels in memory (x86-64 psABI, 3.2.3).
  const std::uint64_t registers = (type.size + kRegisterSize - 1) / kRegisterSize;
  return registers <= 2 ? registers : 0;
}

}  // namespace

Crossing variadicCrossing(const Operation& operation, const Target& target) {
  std::uint64_t room = kFloatRegisters;
  for (const Parameter& parameter : operation.parameters) {
    room -= std::min(room, floatRegistersOf(*parameter.type, target));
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
