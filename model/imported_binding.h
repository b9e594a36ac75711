// Another binding, whose types this one uses instead of declaring its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/java_type.h"

namespace cxxtract {

struct ImportedMethod {
  std::string name;
  JavaType result;
  std::vector<JavaType> parameters;
};

struct ImportedClass {
  JavaClassName name;
  std::string cppName;
  bool isInterface = false;
  std::uint64_t size = 0;                   // 0 for an opaque handle
  std::optional<JavaClassName> convertsTo;  // on the interface of all that converts to that class
  std::vector<JavaType> extends;
  std::vector<ImportedMethod> methods;  // but for static ones
};

struct ImportedBinding {
  std::string module;
  std::vector<std::string> requiredModules;  // those of the bindings that it imports in turn
  std::vector<ImportedClass> classes;
};

}  // namespace cxxtract
