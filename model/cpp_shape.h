// As much of a C++ type as the binder needs: what @As says.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cxxtract {

struct CppShape {
  enum class Base : std::uint8_t {
    None,    // there is nothing to say, as for `...`
    Object,  // the class or enum that the Java type names
    Void,
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    Int128,
    Uint8,
    Uint16,
    Uint32,
    Uint64,
    Uint128,
    Float,
    Double,
    LongDouble,
    ComplexFloat,
    ComplexDouble,
    VaList,
    Char,  // a code unit of terminated text
    Char16,
    Char32,
    String,  // text with its length
    String16,
    String32,
  };

  /// Each applies to all that is before it.
  struct Suffix {
    enum class Kind : std::uint8_t { Pointer, ConstPointer, Reference, RvalueReference, Array };

    Kind kind = Kind::Pointer;
    std::optional<std::uint64_t> length;  // of an array

    auto operator<=>(const Suffix&) const = default;
  };

  CppShape(Base base = Base::None) : base(base) {}

  Base base;
  bool isConst = false;  // the base is
  std::vector<Suffix> suffixes;

  [[nodiscard]] bool isPointer() const { return endsIn(Suffix::Kind::Pointer); }
  [[nodiscard]] bool isReference() const;
  [[nodiscard]] bool isArray() const { return endsIn(Suffix::Kind::Array); }
  [[nodiscard]] bool isSizedText() const;

  [[nodiscard]] CppShape with(const Suffix& suffix) const;
  [[nodiscard]] CppShape pointer() const { return with({Suffix::Kind::Pointer}); }
  [[nodiscard]] CppShape reference() const { return with({Suffix::Kind::Reference}); }
  [[nodiscard]] CppShape rvalueReference() const { return with({Suffix::Kind::RvalueReference}); }
  [[nodiscard]] CppShape array(std::optional<std::uint64_t> length) const;
  /// A pointer becomes const itself; in any other shape the base does.
  [[nodiscard]] CppShape constIf(bool isWanted) const;
  [[nodiscard]] CppShape withMutableBase() const;

  auto operator<=>(const CppShape&) const = default;

 private:
  [[nodiscard]] bool endsIn(Suffix::Kind kind) const;
};

/// What the binder calls it: `uint8`, `T`.
std::string wordFor(CppShape::Base base);

}  // namespace cxxtract
