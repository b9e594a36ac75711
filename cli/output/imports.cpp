#include "cli/output/imports.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "metadata/jar/jar.h"

namespace cxxtract {
namespace {

using nlohmann::json;

constexpr int kFormat = 1;

json toJson(const JavaClass& type) {
  json methods = json::array();
  for (const JavaMethod& method : type.methods) {
    if (method.modifiers.find("static") != std::string::npos) {
      continue;
    }
    json parameters = json::array();
    for (const JavaParameter& parameter : method.parameters) {
      parameters.push_back(parameter.type);
    }
    methods.push_back(
        {{"name", method.name}, {"result", method.result}, {"parameters", parameters}});
  }
  return {{"package", type.name.package},
          {"path", type.name.path},
          {"cpp", type.cppName},
          {"keywords", type.keywords},
          {"extends", type.extends},
          {"annotations", type.annotations},
          {"methods", methods}};
}

JavaClass classFrom(const json& entry) {
  JavaClass type{.name = {entry.at("package"), entry.at("path")},
                 .cppName = entry.at("cpp"),
                 .annotations = entry.at("annotations"),
                 .keywords = entry.at("keywords"),
                 .extends = entry.at("extends")};
  for (const json& method : entry.at("methods")) {
    type.methods.push_back({.result = method.at("result"), .name = method.at("name")});
    for (const json& parameter : method.at("parameters")) {
      type.methods.back().parameters.push_back({.type = parameter});
    }
  }
  return type;
}

fs::path bindingIn(const fs::path& folder) {
  std::vector<fs::path> jars;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == ".jar" && file.filename() != "cxxtract-runtime.jar") {
      jars.push_back(file);
    }
  }
  if (jars.size() != 1) {
    throw UserError(fmt::format("--import {}: that folder has {} bindings. Name the JAR of one.",
                                folder.string(), jars.size()));
  }
  return jars.front();
}

json readTypes(const std::string& jar) {
  const JarEntries lists = readJar(jar, fmt::format("META-INF/cxxtract/*/{}", kTypesFile));
  if (lists.size() != 1 || readJar(jar, "module-info.class").empty()) {
    throw UserError(fmt::format(
        "--import {}: that is not a binding as cxxtract wrote it. Name the NAME.jar in the other "
        "binding's output folder.",
        jar));
  }
  json types = json::parse(lists.begin()->second);
  if (types.at("format") != kFormat) {
    throw UserError(fmt::format(
        "--import {}: another version of cxxtract made it. Make both bindings with the same one.",
        jar));
  }
  return types;
}

}  // namespace

std::string printTypes(const Plan& plan) {
  json classes = json::array();
  for (const JavaClass& type : plan.classes) {
    if (!type.doc.isInternal) {
      classes.push_back(toJson(type));
    }
  }
  const json types{{"format", kFormat},
                   {"module", plan.javaPackage},
                   {"requires", plan.requiredModules},
                   {"classes", classes}};
  return types.dump(-1, ' ', false, json::error_handler_t::replace);
}

void resolveImports(std::vector<std::string>& imports, const OutputFolder& folder) {
  std::vector<std::string> jars;
  for (const std::string& given : imports) {
    const fs::path jar = fs::weakly_canonical(
        fs::absolute(fs::is_directory(given) ? bindingIn(given) : fs::path(given)));
    if (folder.hasOutput(jar)) {
      throw UserError(fmt::format(
          "--import {}: this run would replace it. Give each binding its own --output.", given));
    }
    if (std::ranges::find(jars, jar.string()) == jars.end()) {
      jars.push_back(jar);
    }
  }
  imports = jars;
}

std::vector<ImportedBinding> readImports(const std::vector<std::string>& jars) {
  std::vector<ImportedBinding> imports;
  std::map<std::string, std::string> requirers;  // from a module to a JAR that needs it
  for (const std::string& jar : jars) {
    try {
      const json types = readTypes(jar);
      imports.push_back({.module = types.at("module")});
      for (const json& entry : types.at("classes")) {
        imports.back().classes.push_back(classFrom(entry));
      }
      for (const json& module : types.at("requires")) {
        requirers.emplace(module, jar);
      }
    } catch (const json::exception& error) {
      throw UserError(
          fmt::format("--import {}: it is damaged; make it again. {}", jar, error.what()));
    }
    if (std::ranges::count(imports, imports.back().module, &ImportedBinding::module) > 1) {
      throw UserError(fmt::format("--import {}: another import has the package {} too. Keep one.",
                                  jar, imports.back().module));
    }
  }
  for (const auto& [module, jar] : requirers) {
    if (std::ranges::count(imports, module, &ImportedBinding::module) == 0) {
      throw UserError(fmt::format(
          "--import {}: it uses the binding with the package {}. Import that too.", jar, module));
    }
  }
  return imports;
}

void checkPackagesDiffer(const Plan& plan, const std::vector<ImportedBinding>& imports) {
  std::set<std::string> taken;
  for (const ImportedBinding& binding : imports) {
    taken.insert(binding.module);
    for (const JavaClass& type : binding.classes) {
      taken.insert(type.name.package);
    }
  }
  for (const JavaClass& type : plan.classes) {
    if (taken.contains(type.name.package)) {
      throw UserError(fmt::format(
          "an imported binding has the package {} too. Choose another with --target-package.",
          type.name.package));
    }
  }
}

}  // namespace cxxtract
