// C and C++ types, with typedefs resolved.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cxxtract {

struct Enum;
struct Record;

/// Interned: two types are the same exactly when their addresses are.
struct Type {
  enum class Kind : std::uint8_t {
    Void,
    Bool,
    Integer,  // character types too; `display` tells them apart
    Floating,
    Enum,
    Record,
    Pointer,
    Reference,
    RvalueReference,
    Array,
    Function,
    MemberPointer,
    NullPointer,
    VaList,  // as a parameter or a field, however the platform defines it
    Other,   // vectors, _Complex, _Atomic, _BitInt, half floats ...
  };

  Kind kind = Kind::Other;
  bool isConst = false;  // an array is const when its elements are
  bool isVolatile = false;
  const Type* unqualified = nullptr;  // itself when neither const nor volatile

  /// Names the type at global scope in a stub: `const ::ns::Box<int> *`, in C `struct tm *`.
  std::string spelling;
  /// For people, without default template arguments: `const ns::Box<int> *`, `std::string`.
  std::string display;

  std::uint64_t size = 0;  // bytes; 0 when incomplete
  bool isSigned = false;

  const Type* inner = nullptr;          // pointee, element, or a function's result
  std::optional<std::uint64_t> length;  // of an array; none for `T[]`
  std::vector<const Type*> parameters;  // of a function
  bool isVariadic = false;
  bool isNoexcept = false;
  const Record* record = nullptr;  // the class; for a member pointer, the member's class
  const Enum* enumeration = nullptr;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool isReference() const {
    return is(Kind::Reference) || is(Kind::RvalueReference);
  }
  [[nodiscard]] bool isIndirect() const { return is(Kind::Pointer) || isReference(); }
  [[nodiscard]] bool isNumber() const {
    return is(Kind::Bool) || is(Kind::Integer) || is(Kind::Floating);
  }
  /// What a pointer or reference leads to; any other type is itself.
  [[nodiscard]] const Type& target() const { return isIndirect() ? *inner : *this; }
};

/// A type, or else a value or template in its printed form. Packs are flattened.
struct TemplateArgument {
  const Type* type = nullptr;
  std::string value;
  bool isDefault = false;  // equal to the parameter's default
};

}  // namespace cxxtract
