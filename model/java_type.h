// Java's types, and code that mentions them.
#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cxxtract {

struct JavaClassName {
  std::string package;  // empty for a class that the code around it knows by its simple name
  std::string path;     // a top-level class's name, with those of nested ones after dots

  [[nodiscard]] std::string topLevel() const { return path.substr(0, path.find('.')); }
  [[nodiscard]] std::string simple() const { return path.substr(path.rfind('.') + 1); }
  [[nodiscard]] std::string qualified() const;
  [[nodiscard]] JavaClassName nested(const std::string& name) const;
  /// The class around it; none for a top-level one.
  [[nodiscard]] std::optional<JavaClassName> outer() const;

  auto operator<=>(const JavaClassName&) const = default;
};

JavaClassName javaLang(const std::string& path);
JavaClassName javaUtil(const std::string& path);
JavaClassName runtimeClass(const std::string& path);
JavaClassName carrierClass(const std::string& path);
JavaClassName memorySegment();
JavaClassName classInScope(const std::string& simpleName);

enum class Primitive : std::uint8_t { Void, Boolean, Byte, Short, Int, Long, Float, Double };

std::string keywordOf(Primitive primitive);
std::optional<Primitive> primitiveNamed(const std::string& keyword);

struct JavaType {
  enum class Kind : std::uint8_t { Primitive, Class, Wildcard };

  JavaType(Primitive primitive = Primitive::Void) : primitive(primitive) {}
  JavaType(JavaClassName name, std::vector<JavaType> arguments = {})
      : kind(Kind::Class), name(std::move(name)), arguments(std::move(arguments)) {}
  static JavaType wildcard();

  // For an array, these four describe the innermost element.
  Kind kind = Kind::Primitive;
  Primitive primitive = Primitive::Void;
  JavaClassName name;
  std::vector<JavaType> arguments;

  unsigned dimensions = 0;
  bool isVariadic = false;  // the last dimension is `...`

  [[nodiscard]] bool isArray() const { return dimensions > 0 && !isVariadic; }
  [[nodiscard]] bool isArrayOf(const JavaType& element) const { return *this == element.array(); }

  [[nodiscard]] JavaType array() const;
  [[nodiscard]] JavaType variadic() const;
  [[nodiscard]] JavaType boxed() const;
  /// Without type arguments, and `...` as `[]`: what Java compares in signatures.
  [[nodiscard]] JavaType erasure() const;

  /// For people to read, with no packages: `List<Shape.Kind>`.
  [[nodiscard]] std::string display() const;
  /// The same with packages, which no other type shares.
  [[nodiscard]] std::string qualified() const;
  /// The `[]` or `...` that follow the element.
  [[nodiscard]] std::string brackets() const;

  friend bool operator==(const JavaType& left, const JavaType& right);
};

/// For people to read: `int, String`.
std::string displayOf(const std::vector<JavaType>& types);

/// A body or an initialiser. Its types stay values, as only the printer knows which names a file
/// imports or hides. Nothing reads the text between them.
struct JavaCode {
  struct Part {
    Part(const char* text) : text(text) {}
    Part(std::string text) : text(std::move(text)) {}
    Part(JavaType type) : type(std::move(type)) {}
    Part(JavaClassName name) : type(std::move(name)) {}

    std::string text;
    std::optional<JavaType> type;

    bool operator==(const Part&) const = default;
  };

  JavaCode() = default;
  JavaCode(const char* text) : parts{text} {}
  JavaCode(std::string text) : parts{std::move(text)} {}
  JavaCode(std::initializer_list<Part> parts) : parts(parts) {}

  std::vector<Part> parts;

  JavaCode& operator+=(const JavaCode& more);
  [[nodiscard]] std::string display() const;

  bool operator==(const JavaCode&) const = default;
};

JavaCode operator+(JavaCode left, const JavaCode& right);

/// The statement that throws UnsupportedOperationException, with this message unless it is empty.
JavaCode refusal(const std::string& message);

/// A string literal with the same characters as this UTF-8 text.
std::string javaString(std::string_view text);

}  // namespace cxxtract
