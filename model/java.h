// The Java half of a plan.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

/// Java source in which each class is a reference from `javaClass`. The printer spells them, as
/// only it knows which names are imported or shadowed in a file.
using JavaCode = std::string;

inline constexpr char kClassStart = '\x01';
inline constexpr char kClassEnd = '\x02';

/// `path` is a top-level class's name, with those of nested ones after dots.
JavaCode javaClass(std::string_view package, std::string_view path);

struct JavaClassName {
  std::string package;
  std::string path;

  [[nodiscard]] std::string topLevel() const { return path.substr(0, path.find('.')); }
  [[nodiscard]] std::string simple() const { return path.substr(path.rfind('.') + 1); }
  [[nodiscard]] JavaCode code() const { return javaClass(package, path); }
};

/// Takes apart a result of `javaClass`.
JavaClassName classNameOf(std::string_view reference);

/// The class references in some code, in order.
std::vector<std::string_view> classesIn(std::string_view code);

/// For people: every class by its path, with no package.
std::string plainJava(std::string_view code);
std::string qualifiedJava(std::string_view code);

/// A string literal with the same characters as this UTF-8 text.
std::string javaString(std::string_view text);

/// Plain text throughout: the printer escapes it.
struct JavaDoc {
  std::string comment;  // the header's, markers included
  std::string signature;
  Position position;
  std::vector<std::string> notes;
  std::vector<std::string> skipped;  // of a class: its members that are not bound, and why
  std::optional<std::string> deprecation;
  bool isInternal = false;  // left out of the rendered pages
  std::string cppResult;    // the C++ type, which stands in for a missing `\return`
};

struct JavaParameter {
  std::vector<JavaCode> annotations;
  JavaCode type;
  std::string name;
  std::string cppName;
  std::string cppType;  // stands in for a missing `\param`
};

struct JavaMethod {
  JavaDoc doc;
  std::vector<JavaCode> annotations;
  std::string modifiers;
  JavaCode result;  // empty for a constructor
  std::string name;
  std::vector<JavaParameter> parameters;
  std::optional<JavaCode> body;  // its lines, without braces
};

struct JavaField {
  JavaDoc doc;
  std::string modifiers;
  JavaCode type;  // empty for an enum constant, whose value is its arguments
  std::string name;
  JavaCode value;
};

struct JavaClass {
  JavaClassName name;
  std::string cppName;  // qualified; the target of links in comments
  JavaDoc doc;
  std::vector<JavaCode> annotations;
  std::string keywords = "public interface";
  JavaCode components;  // of a record, with the parentheses
  std::vector<JavaCode> extends;
  std::vector<JavaCode> implements;
  std::vector<JavaField> fields;
  std::vector<JavaMethod> methods;
};

/// Every piece of code in a class, for finding what it refers to.
std::vector<std::string_view> codeIn(const JavaClass& type);

}  // namespace cxxtract
