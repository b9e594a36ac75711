// The Java half of a plan.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/annotations.h"
#include "model/basics.h"
#include "model/java_type.h"

namespace cxxtract {

/// In the order in which Java writes them.
enum class Modifier : std::uint8_t {
  Public,
  Protected,
  Private,
  Abstract,
  Default,
  Static,
  Final,
  Sealed,
};

using Modifiers = std::set<Modifier>;

/// Plain text throughout: the printer escapes it.
struct JavaDoc {
  struct SkippedMember {
    std::string signature;
    std::string why;
  };

  std::string comment;  // the header's, markers included
  std::string signature;
  Position position;
  std::vector<std::string> notes;
  std::vector<SkippedMember> skipped;  // of a class
  std::optional<std::string> deprecation;
  bool isInternal = false;  // left out of the rendered pages
  std::string cppResult;    // the C++ type, which stands in for a missing `\return`
};

struct JavaParameter {
  Annotations annotations;
  JavaType type;
  std::string name;
  std::string cppName;
  std::string cppType;  // stands in for a missing `\param`
};

struct JavaMethod {
  JavaDoc doc;
  Annotations annotations;
  Modifiers modifiers;
  std::optional<JavaType> result;  // none for a constructor
  std::string name;
  std::vector<JavaParameter> parameters;
  std::optional<JavaCode> body;  // its lines, without braces

  [[nodiscard]] bool isStatic() const { return modifiers.contains(Modifier::Static); }
  [[nodiscard]] bool returnsValue() const { return result && *result != Primitive::Void; }
  [[nodiscard]] std::vector<JavaType> parameterTypes() const;
};

struct JavaField {
  JavaDoc doc;
  Modifiers modifiers;
  std::optional<JavaType> type;  // none for an enum constant, whose value is its arguments
  std::string name;
  JavaCode value;
};

struct JavaClass {
  enum class Kind : std::uint8_t { Interface, Class, Enum, Record };

  JavaClassName name;
  std::string cppName;  // qualified; the target of links in comments
  JavaDoc doc;
  Annotations annotations;
  Modifiers modifiers{Modifier::Public};
  Kind kind = Kind::Interface;
  std::vector<JavaParameter> components;  // of a record
  std::vector<JavaType> extends;
  std::vector<JavaType> implements;
  std::vector<JavaField> fields;
  std::vector<JavaMethod> methods;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
};

/// The classes that a class refers to, in order and with repeats. They point into it.
std::vector<const JavaClassName*> mentionsOf(const JavaClass& type);

}  // namespace cxxtract
