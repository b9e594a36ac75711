#include "model/java.h"

#include <fmt/format.h>

namespace cxxtract {

JavaCode javaClass(std::string_view package, std::string_view path) {
  return fmt::format("{}{}/{}{}", kClassStart, package, path, kClassEnd);
}

JavaClassName classNameOf(std::string_view reference) {
  const size_t slash = reference.find('/');
  return {std::string(reference.substr(1, slash - 1)),
          std::string(reference.substr(slash + 1, reference.find(kClassEnd) - slash - 1))};
}

std::vector<std::string_view> classesIn(std::string_view code) {
  std::vector<std::string_view> found;
  for (size_t start = code.find(kClassStart); start != std::string_view::npos;
       start = code.find(kClassStart, start + 1)) {
    found.push_back(code.substr(start, code.find(kClassEnd, start) - start + 1));
  }
  return found;
}

std::string plainJava(std::string_view code) {
  std::string text;
  bool inPackage = false;
  for (const char c : code) {
    if (c == kClassStart) inPackage = true;
    if (!inPackage && c != kClassEnd) text += c;
    if (c == '/') inPackage = false;
  }
  return text;
}

std::string qualifiedJava(std::string_view code) {
  std::string text;
  for (const char c : code) {
    if (c != kClassStart && c != kClassEnd) text += c == '/' ? '.' : c;
  }
  return text;
}

std::string javaString(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      literal += {'\\', c};
    } else if (c == '\n') {
      literal += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      literal += fmt::format("\\{:03o}", static_cast<int>(c));
    } else {
      literal += c;
    }
  }
  return literal + '"';
}

std::vector<std::string_view> codeIn(const JavaClass& type) {
  std::vector<std::string_view> code{type.components};
  const auto add = [&](const std::vector<JavaCode>& list) {
    code.insert(code.end(), list.begin(), list.end());
  };
  add(type.annotations);
  add(type.extends);
  add(type.implements);
  for (const JavaField& field : type.fields) code.insert(code.end(), {field.type, field.value});
  for (const JavaMethod& method : type.methods) {
    add(method.annotations);
    code.emplace_back(method.result);
    if (method.body) code.emplace_back(*method.body);
    for (const JavaParameter& parameter : method.parameters) {
      add(parameter.annotations);
      code.emplace_back(parameter.type);
    }
  }
  return code;
}

}  // namespace cxxtract
