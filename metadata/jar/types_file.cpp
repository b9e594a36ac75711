#include "metadata/jar/types_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "metadata/jar/jar.h"
#include "metadata/jar/types_format1.h"

namespace cxxtract {
namespace {

using nlohmann::json;

constexpr int kFormat = 2;

json toJson(const JavaClassName& name) { return {{"package", name.package}, {"path", name.path}}; }

json toJson(const std::vector<JavaType>& types);

/// A wildcard has neither a class nor a primitive.
json toJson(const JavaType& type) {
  json entry = type.kind == JavaType::Kind::Class ? toJson(type.name) : json::object();
  if (type.kind == JavaType::Kind::Primitive) entry["primitive"] = keywordOf(type.primitive);
  if (!type.arguments.empty()) entry["arguments"] = toJson(type.arguments);
  if (type.dimensions > 0) entry["dimensions"] = type.dimensions;
  if (type.isVariadic) entry["variadic"] = true;
  return entry;
}

json toJson(const std::vector<JavaType>& types) {
  json list = json::array();
  for (const JavaType& type : types) list.push_back(toJson(type));
  return list;
}

json toJson(const JavaClass& type) {
  json entry = toJson(type.name);
  entry["cpp"] = type.cppName;
  entry["interface"] = type.is(JavaClass::Kind::Interface);
  if (const auto* native = findAnnotation<at::NativeClass>(type.annotations)) {
    entry["size"] = native->size;
  }
  if (const auto* converts = findAnnotation<at::ConvertsTo>(type.annotations)) {
    entry["convertsTo"] = toJson(converts->target);
  }
  entry["extends"] = toJson(type.extends);
  json& methods = entry["methods"] = json::array();
  for (const JavaMethod& method : type.methods) {
    if (method.isStatic() || !method.result) continue;
    methods.push_back({{"name", method.name},
                       {"result", toJson(*method.result)},
                       {"parameters", toJson(method.parameterTypes())}});
  }
  return entry;
}

JavaClassName nameFrom(const json& entry) { return {entry.at("package"), entry.at("path")}; }

std::vector<JavaType> typesFrom(const json& list);

JavaType typeFrom(const json& entry) {
  JavaType type = JavaType::wildcard();
  if (entry.contains("primitive")) {
    const std::optional<Primitive> primitive = primitiveNamed(entry.at("primitive"));
    if (!primitive) throw std::invalid_argument("It has an unknown primitive type.");
    type = *primitive;
  } else if (!entry.empty()) {
    type = {nameFrom(entry), typesFrom(entry.value("arguments", json::array()))};
  }
  type.dimensions = entry.value("dimensions", std::uint8_t{0});
  type.isVariadic = entry.value("variadic", false);
  return type;
}

std::vector<JavaType> typesFrom(const json& list) {
  std::vector<JavaType> types;
  for (const json& entry : list) types.push_back(typeFrom(entry));
  return types;
}

ImportedClass classFrom(const json& entry) {
  ImportedClass type{.name = nameFrom(entry),
                     .cppName = entry.at("cpp"),
                     .isInterface = entry.at("interface"),
                     .size = entry.value("size", std::uint64_t{0}),
                     .extends = typesFrom(entry.at("extends"))};
  if (entry.contains("convertsTo")) type.convertsTo = nameFrom(entry.at("convertsTo"));
  for (const json& method : entry.at("methods")) {
    type.methods.push_back(
        {method.at("name"), typeFrom(method.at("result")), typesFrom(method.at("parameters"))});
  }
  return type;
}

[[noreturn]] void refuse(const std::string& jar, const std::string& fault) {
  throw UserError(fmt::format("--import {}: {}", jar, fault));
}

[[noreturn]] void refuseDamaged(const std::string& jar, const std::exception& error) {
  refuse(jar, fmt::format("it is damaged; make it again. {}", error.what()));
}

}  // namespace

std::string printTypes(const Plan& plan) {
  json classes = json::array();
  for (const JavaClass& type : plan.classes) {
    if (!type.doc.isInternal) classes.push_back(toJson(type));
  }
  const json types{{"format", kFormat},
                   {"module", plan.javaPackage},
                   {"requires", plan.requiredModules},
                   {"classes", classes}};
  return types.dump(-1, ' ', false, json::error_handler_t::replace);
}

ImportedBinding parseTypes(const std::string& text, const std::string& jar) {
  try {
    const json types = json::parse(text);
    const json& format = types.at("format");
    if (format != 1 && format != kFormat) {
      refuse(jar, "another version of cxxtract made it. Make both bindings with the same one.");
    }
    ImportedBinding binding{.module = types.at("module"), .requiredModules = types.at("requires")};
    for (const json& entry : types.at("classes")) {
      binding.classes.push_back(format == 1 ? classFromFormat1(entry) : classFrom(entry));
    }
    return binding;
  } catch (const json::exception& error) {
    refuseDamaged(jar, error);
  } catch (const std::invalid_argument& error) {
    refuseDamaged(jar, error);
  }
}

ImportedBinding readTypes(const std::string& jar, const std::string& platform) {
  // A JAR for several platforms has a list in the folder of each.
  JarEntries lists = readJar(jar, fmt::format("META-INF/cxxtract/*/{}/{}", platform, kTypesFile));
  if (lists.empty()) lists = readJar(jar, fmt::format("META-INF/cxxtract/*/{}", kTypesFile));
  if (!lists.empty() &&
      readJar(jar, fmt::format("META-INF/cxxtract/*/{}/leaves", platform)).empty()) {
    refuse(jar,
           fmt::format("it has no native code for {0}. Bind it with --target {0} too.", platform));
  }
  if (lists.size() != 1 || readJar(jar, "module-info.class").empty()) {
    refuse(jar,
           "that is not a binding as cxxtract wrote it. Name the NAME.jar in the other binding's "
           "output folder.");
  }
  return parseTypes(lists.begin()->second, jar);
}

}  // namespace cxxtract
